package llm

import (
	"crypto/rand"
	"encoding/json"
	"regexp"
	"slices"
)

// keptConversations bounds the memory of a process that is asked many one-off
// questions.
const keptConversations = 32

type role string

const (
	user      role = "user"
	assistant role = "assistant"
	tool      role = "tool"
)

// turnOver stands between a tool's result and a prompt. Without it, models
// answer with nothing or go on with the prompt's text, and some servers refuse.
var turnOver = message{role: assistant, text: "Done."}

// imageCaption goes with a screenshot that a tool's result cannot hold.
const imageCaption = "The image from that call:"

// A message is a prompt, a reply or one tool's result.
type message struct {
	role  role
	text  string
	image []byte

	calls []call // of a reply

	// A reply as its service wants it back, with any sealed reasoning.
	anthropic []anthropicBlock
	responses []json.RawMessage
	gemini    []geminiPart
	reasoning chatReasoning

	answers call // the call that a result is for
	isError bool
}

type call struct {
	id, name string
	args     json.RawMessage
	extra    json.RawMessage // Gemini's signature, in Chat Completions
}

type conversation struct {
	id       string
	messages []message
	prompt   int // where the current prompt is in messages
}

// resume returns the conversation id, or a new one if there is none such.
func (a *agent) resume(id string) *conversation {
	c := &conversation{id: rand.Text()}
	if i := slices.IndexFunc(a.conversations, func(c *conversation) bool { return c.id == id }); i >= 0 {
		c = a.conversations[i]
		a.conversations = slices.Delete(a.conversations, i, i+1)
	}
	a.conversations = append(a.conversations[max(len(a.conversations)-keptConversations, 0):], c)
	return c
}

var snapshot = regexp.MustCompile(`(?s)<snapshot>.*?</snapshot>`)

// ask adds a prompt, in place of an earlier one that got no reply.
func (c *conversation) ask(text string, image []byte) {
	if n := len(c.messages); n > 0 && c.messages[n-1].role == user {
		c.messages = c.messages[:n-1]
	} else if n > 0 && c.messages[n-1].role == tool {
		c.add(turnOver)
	}
	c.prompt = len(c.messages)
	c.add(message{role: user, text: text, image: image})
}

// add appends m. Its snapshot or image, if it has one, displaces all earlier
// ones: they describe a page that is gone, and are most of a request's size.
func (c *conversation) add(m message) {
	hasSnapshot := m.role != assistant && snapshot.MatchString(m.text)
	for i := range c.messages {
		old := &c.messages[i]
		if hasSnapshot && old.role != assistant {
			old.text = snapshot.ReplaceAllLiteralString(old.text, "(older snapshot removed)")
		}
		if old.image != nil && (m.image != nil || m.role == user) {
			old.image, old.text = nil, old.text+"\n(older image removed)"
		}
	}
	c.messages = append(c.messages, m)
}

// forgetEarlier drops all before the current prompt, if there is any.
func (c *conversation) forgetEarlier() bool {
	had := c.prompt > 0
	c.messages, c.prompt = c.messages[c.prompt:], 0
	return had
}

// settled returns how many leading messages add will never change, and so are
// worth caching.
func settled(messages []message) int {
	for i, m := range messages {
		if m.role != assistant && (m.image != nil || snapshot.MatchString(m.text)) {
			return i
		}
	}
	return len(messages)
}
