// Package runtime runs browser tests that are written in English.
//
// Generated code declares a [Spec] and calls [Run]. A hand-written test calls
// [New], and mixes English with Go as it likes:
//
//	func TestBasket(t *testing.T) {
//		qa := runtime.New(t, runtime.Options{URL: "http://localhost:3000"})
//		qa.Step(`Click the "Add" button in the "Fern" row`)
//		qa.Verify(`The page shows "1 item"`)
//	}
package runtime

import (
	"testing"

	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/run/gotest"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// Run runs each test and data row of spec as a subtest of t, and returns when
// all have ended. It marks t as parallel where it can be.
func Run(t *testing.T, spec *Spec) {
	t.Helper()
	gotest.Run(t, spec)
}

type (
	// A Spec is one spec file as data: its URL, Config, hooks, Fixtures and Tests.
	Spec = suite.Spec

	// A Fixture has Setup and Teardown steps for the tests that use it.
	Fixture = suite.Fixture

	// A Test is a list of Steps, run once for each Row of its Data.
	Test = suite.Test

	// A User is somebody whom a Test's steps switch to, and the Fixtures that they Use.
	User = suite.User

	// A Row gives a Test's placeholders their Values.
	Row = suite.Row

	// A Step sets one of Text, Verify, Action, Tool, Mock, As, Go and Judge.
	Step = suite.Step

	// Config holds the options under a spec's `config` key. A zero field inherits.
	Config = testconfig.Config

	// Viewport is a page's size in CSS pixels.
	Viewport = testconfig.Viewport

	// Geolocation is where the browser says that it is.
	Geolocation = testconfig.Geolocation

	// Credentials answer HTTP authentication.
	Credentials = testconfig.Credentials
)
