package agent

import (
	"testing"

	"github.com/openqa-go/openqa/internal/core/placeholder"
)

func TestTheAgentOpensOnlyTheMailOfItsTest(t *testing.T) {
	values := placeholder.NewValues(map[string]string{"email": "row@shop.test"}, nil)
	for address, allowed := range map[string]bool{
		"joann@shop.test": true, "{{email}}": true, "a-{{unique}}@shop.test": true, "ann@shop.test": false, "admin@shop.test": false,
	} {
		if isOwnAddress(address, "Follow the link that joann@shop.test got", values) != allowed {
			t.Errorf("%s: want allowed=%t", address, allowed)
		}
	}
}
