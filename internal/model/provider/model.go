package provider

import (
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
)

// A Kind is one of the built-in providers.
type Kind struct {
	Name    string   // before the slash in OPENQA_MODEL
	Program string   // the child process
	Keys    []string // the variables that can hold its key, the usual one first
	BaseURL string   // the variable that holds its address
}

// The names of the built-in providers.
const (
	Anthropic  = "anthropic"
	OpenAI     = "openai"
	Google     = "google"
	Compatible = "openai-compatible"
	ClaudeCode = "claude-code"
	OpenCode   = "opencode"
)

const agentProgram = "openqa-agent"

// Kinds lists the built-in providers.
var Kinds = []Kind{
	{Anthropic, agentProgram, []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"}, "ANTHROPIC_BASE_URL"},
	{OpenAI, agentProgram, []string{"OPENAI_API_KEY"}, "OPENAI_BASE_URL"},
	{Google, agentProgram, []string{"GEMINI_API_KEY", "GOOGLE_API_KEY"}, "GOOGLE_GEMINI_BASE_URL"},
	{Compatible, agentProgram, []string{"OPENAI_API_KEY"}, "OPENAI_BASE_URL"},
	{ClaudeCode, "claude", []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"}, "ANTHROPIC_BASE_URL"},
	{OpenCode, "opencode", nil, ""},
}

// A Model is a value of OPENQA_MODEL.
type Model struct {
	Kind Kind
	Name string
}

// ParseModel reads PROVIDER/NAME.
func ParseModel(text string) (Model, error) {
	kind, name, _ := strings.Cut(strings.TrimSpace(text), "/")
	i := slices.IndexFunc(Kinds, func(k Kind) bool { return k.Name == kind })
	if i < 0 || name == "" || strings.HasPrefix(name, "-") {
		var names []string
		for _, k := range Kinds {
			names = append(names, k.Name)
		}
		return Model{}, fault.New(fault.Model, "OPENQA_MODEL is %q, which is not PROVIDER/NAME", text).
			WithHint("write it like anthropic/claude-haiku-4-5; the providers are %s", strings.Join(names, ", "))
	}
	if vendor, model, _ := strings.Cut(name, "/"); kind == OpenCode && (vendor == "" || model == "") {
		return Model{}, fault.New(fault.Model, "OPENQA_MODEL is %q, but OpenCode's names have two parts", text).
			WithHint("write it like opencode/anthropic/claude-haiku-4-5; `opencode models` lists them")
	}
	return Model{Kinds[i], name}, nil
}

func (m Model) String() string { return m.Kind.Name + "/" + m.Name }
