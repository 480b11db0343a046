package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/source"
)

// Savable reports whether Save takes the variable name: the model, or a
// provider's key or address.
func Savable(name string) bool {
	return name == modelVariable || variableName.MatchString(name) && slices.ContainsFunc([]string{"_API_KEY", "_BASE_URL"},
		func(end string) bool { return strings.HasSuffix(name, end) })
}

// SavedPath returns the file that holds the user's saved settings.
func SavedPath() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "openqa", "settings.json"), nil
}

// Saved returns the variables that the user saved for all projects. Any other
// source of a setting beats them.
func Saved() (map[string]string, error) {
	saved := map[string]string{}
	path, err := SavedPath()
	if err != nil {
		return saved, nil //nolint:nilerr // a user with no home has saved nothing
	}
	src, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return saved, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(source.Normalize(src), &saved); err != nil || saved == nil {
		return nil, fmt.Errorf("%s is not a JSON object of strings: mend or delete it", path)
	}
	maps.DeleteFunc(saved, func(name, _ string) bool { return !Savable(name) })
	return saved, nil
}

var saving sync.Mutex

// Save adds changes to the user's saved settings, in a file that only the user
// can read. An empty value removes its variable.
func Save(changes map[string]string) error {
	saving.Lock()
	defer saving.Unlock()
	path, err := SavedPath()
	if err != nil {
		return err
	}
	saved, err := Saved()
	if err != nil {
		return err
	}
	for name, value := range changes {
		if !Savable(name) {
			return fmt.Errorf("%q cannot be saved: only %s and names that end in _API_KEY or _BASE_URL can", name, modelVariable)
		}
		if saved[name] = strings.TrimSpace(value); saved[name] == "" {
			delete(saved, name)
		} else if strings.ContainsAny(saved[name], "\x00\r\n") {
			return fmt.Errorf("the value of %s must be one line of text", name)
		}
	}
	data, err := json.MarshalIndent(saved, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := atomicfile.Write(path, append(data, '\n'), 0o600); err != nil {
		return err
	}
	return os.Chmod(path, 0o600) // Write leaves a file with the same text alone
}
