package browser

import (
	"testing"

	"github.com/openqa-go/openqa/internal/core/testconfig"
)

func TestDevicesArePlaywrights(t *testing.T) {
	d, err := startDriver(t.Context(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer d.stop()
	for name := range d.Devices {
		if got, _ := testconfig.DeviceName(name); got != name {
			t.Errorf("testconfig.Devices lacks %q", name)
		}
	}
	for _, upright := range testconfig.Devices {
		for _, name := range []string{upright, upright + " landscape"} {
			if _, err := testconfig.DeviceName(name); err == nil && d.Devices[name] == nil {
				t.Errorf("Playwright has no %q", name)
			}
		}
	}
}
