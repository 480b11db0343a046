package yamlspec

import (
	"strings"
	"testing"
)

func TestBadValuesAroundThePageAreLocated(t *testing.T) {
	for step, want := range map[string]string{
		"mock: GTE /api":                                  `4:13: "GTE" is not an HTTP method`,
		"mock: GET":                                       "4:13: there is no address",
		"mock: ^/api/\\d+":                                "4:13: \"^/api/\\\\d+\" looks like a regular expression",
		"mock: /a\n      with: {status: ok}":              "5:22: status must be a number from 200 to 599",
		"mock: /a\n      with: {staus: 500}":              `5:14: unknown key "staus"`,
		"mock: /a\n      with: {delay: soon}":             "5:21: delay must be a duration",
		"mock: /a\n      with: {times: 0}":                "5:21: times must be a whole number, 1 or more",
		"mock: /a\n      with: {json: [], body: b}":       "5:30: body and json cannot both be given",
		"mock: /a\n      with: {abort: yes, status: 500}": "5:21: abort and status cannot both be given",
		"mock: /a\n      with: {body: {a: 1}}":            "5:20: body must be a text",
		"mock: /a\n      with: {headers: {a b: c}}":       "5:23: headers must be names of HTTP headers",
		"mock: /a\n      with: 500":                       "5:13: ",
		"mock: /a/{{id}}":                                 "4:16: unknown placeholder {{id}}",
		`Set the clock to "2030-02-30 09:00"`:             `4:7: "2030-02-30 09:00" is not a date and a time that exist`,
		"Advance the clock by 30":                         `4:7: "30" is not a length of time`,
		"Advance the clock by -5 minutes":                 `4:7: "-5 minutes" is not a length of time`,
		"Reload\n    config: {colorScheme: blue}":         "5:27: colorScheme must be light, dark or no-preference",
		"Reload\n    config: {permissions: [gps]}":        "5:28: an item of permissions must be geolocation, ",
		"Reload\n    config: {geolocation: Berlin}":       "5:27: geolocation must be a latitude",

		"mock: /a\n      with: {status: '{{env.STATUS}}', json: {a: {b: null}}}": "",
		"mock: '**/api/{a,b}'":            "",
		`Fill "Code" with "{{totp.OTP}}"`: "",
	} {
		_, problems := Parse("a.spec.yaml", []byte("tests:\n  - name: One\n    steps:\n    - "+step+"\n"), nil)
		if want == "" && len(problems) > 0 || want != "" && (len(problems) != 1 || !strings.Contains(problems[0].Error(), "a.spec.yaml:"+want)) {
			t.Errorf("%s\ngot  %v\nwant %s", step, problems, want)
		}
	}
}
