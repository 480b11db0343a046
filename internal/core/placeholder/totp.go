package placeholder

import (
	"embed"
	"fmt"
	"strings"
)

// CodeSource is the code that makes one-time codes, for exported tests. It needs only the standard library.
//
//go:embed authenticator.go
var CodeSource embed.FS

// TOTPPrefix starts the name of a one-time code's placeholder. The name of its secret follows.
const TOTPPrefix = "totp."

// Variable returns the variable that the placeholder called name may read.
func Variable(name string) (variable string, ok bool) {
	if variable, ok = strings.CutPrefix(name, EnvPrefix); ok {
		return variable, true
	}
	return strings.CutPrefix(name, TOTPPrefix)
}

// oneTimeCode returns the current code for the secret that the test knows as
// name, or else for that variable's.
func (v *Values) oneTimeCode(name string) (string, error) {
	secret, err := v.Get(name)
	if err != nil {
		var isSet bool
		if secret, isSet = v.env(name); !isSet {
			return "", fmt.Errorf("{{%s%s}} has no secret: set %[2]s in the environment or in .env", TOTPPrefix, name)
		}
	}
	code, err := currentCode(secret)
	if err != nil {
		return "", fmt.Errorf("{{%s%s}} has no value: %[2]s must be %w", TOTPPrefix, name, err)
	}
	return code, nil
}
