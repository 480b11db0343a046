package tools

import (
	"testing"

	"github.com/openqa-go/openqa/examples/shop"
	"github.com/openqa-go/openqa/runtime/tool"
	"github.com/openqa-go/openqa/runtime/tool/tooltest"
)

func TestSeedBasket(t *testing.T) {
	bench := tooltest.New(t, tooltest.Options{Handler: shop.New(shop.Options{})})
	for slug, want := range map[string]tool.Status{"fern": tool.StatusSuccess, "orchid": tool.StatusFailure} {
		if got := bench.Call("seed_basket", seedArgs{Slug: slug, Quantity: 2}); got.Status != want {
			t.Errorf("%s: got %s, want %s", slug, got, want)
		}
	}
}
