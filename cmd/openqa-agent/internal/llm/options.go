package llm

import (
	"regexp"
	"slices"
)

// An option is a part of a request that not every model takes.
type option struct {
	complaint *regexp.Regexp // matches a refusal of it
	tuning    bool           // the conversation is the same without it
}

func newOption(complaint string, tuning bool) *option {
	return &option{regexp.MustCompile("(?i)" + complaint), tuning}
}

var (
	temperature = newOption(`temperature`, true)
	// vLLM counts the limit against the context, and calls it the output or the completion.
	outputLimit     = newOption(`max_?(output_?|completion_)?tokens|output tokens|in the completion`, true)
	toolChoice      = newOption(`tool[ _]choice`, true)
	templateOptions = newOption(`chat_template_kwargs`, true)
	reasoningEffort = newOption(`reasoning_effort|\breasoning\b`, true)
	cacheKey        = newOption(`prompt_cache_key`, true)

	sealedReasoning = newOption(`encrypted`, false)
	pastThinking    = newOption(`thinking`, false)
	pastReasoning   = newOption(`reasoning_content|reasoning_details|extra_content`, false)
	imageInResult   = newOption(`function[ _]?response`, false)
	screenshots     = newOption(`image`, false)
)

// options sends each option until it is refused.
type options struct{ sent, refused []*option }

// use reports whether to send opt.
func (o *options) use(opt *option) bool {
	if slices.Contains(o.refused, opt) {
		return false
	}
	o.sent = append(o.sent, opt)
	return true
}

// drop gives up an option that message complains of, if there is one.
func (o *options) drop(message string) bool {
	i := slices.IndexFunc(o.sent, func(opt *option) bool { return opt.complaint.MatchString(message) })
	if i >= 0 {
		o.refused = append(o.refused, o.sent[i])
	}
	return i >= 0
}

// dropTuning gives up all the tuning that was sent, if there was any.
func (o *options) dropTuning() bool {
	tuning := slices.DeleteFunc(slices.Clone(o.sent), func(opt *option) bool { return !opt.tuning })
	o.refused = append(o.refused, tuning...)
	return len(tuning) > 0
}
