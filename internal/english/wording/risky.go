package wording

import "github.com/openqa-go/openqa/internal/core/lexicon"

// Risky is lexicon.Risky.
func Risky(texts ...string) bool { return lexicon.Risky(texts...) }
