package settings

import (
	"fmt"

	"github.com/openqa-go/openqa/internal/core/option"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// Mail names the Mailpit that receives the app's mail.
type Mail struct{ URL string }

func (m *Mail) options() option.Table {
	address := option.Kind[string]{Schema: option.Text.Schema, Read: (*yamldoc.Doc).URL}
	return option.Table{
		{Key: "url", Required: true, Value: option.Into(&m.URL, address), Help: "the address of Mailpit's web page, or a path to join to the base URL"},
	}
}

// MailURL returns the address of Mailpit, or "" if none is named.
func (s *Settings) MailURL() (string, error) {
	address, absolute, err := s.resolve(s.Mail.URL)
	if err == nil && address != "" && !absolute {
		address, _, err = s.BaseURL(address)
	}
	if err != nil {
		return "", fmt.Errorf("mail.url in %s: %w", FileName, err)
	}
	return address, nil
}
