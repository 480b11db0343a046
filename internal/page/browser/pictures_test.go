package browser_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"image"
	"image/draw"
	_ "image/jpeg"
	_ "image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/page/blot"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

// inks is a page on which a secret is red wherever it stands, and the rest is green.
const inks = `<style>* { font: bold 24px sans-serif; color: red } h1 { color: lime } iframe { border: 0 } p { margin: 0 } i::after { content: attr(title) }</style>
<h1>Fern</h1><p>KEY</p><p id=later></p><input><i></i><div id=host></div><iframe height=60></iframe>
<script>
const key = "KEY", places = [
	() => later.innerHTML = "<b>" + key.slice(0, 5) + "</b>" + key.slice(5),
	() => document.querySelector("input").value = key,
	() => document.querySelector("i").title = key,
	() => new Promise(done => setTimeout(done, 500)), // so that only its own report can hide the next
	() => host.attachShadow({mode: "open"}).append(key),
	() => document.querySelector("iframe").src = "/frame",
]
async function show() {
	for (const place of places) {
		await place()
		await new Promise(done => setTimeout(done, 80))
	}
}
</script>`

//go:norace
func inksOf(picture image.Image) (red, green bool) {
	plain := image.NewRGBA(picture.Bounds())
	draw.Draw(plain, plain.Rect, picture, plain.Rect.Min, draw.Src)
	for pixel := plain.Pix; len(pixel) > 0; pixel = pixel[4:] {
		r, g, b := pixel[0], pixel[1], pixel[2]
		red = red || r >= 0xc0 && max(g, b) < 0x60
		green = green || g >= 0xc0 && max(r, b) < 0x60
	}
	return red, green
}

// picturesOf films the page, and returns its screenshot and the frames of its trace and its video.
func picturesOf(t *testing.T, browserName, key string, secrets *secret.Redactor) map[string][]image.Image {
	app := browsertest.Serve(t, map[string]string{"/": strings.ReplaceAll(inks, "KEY", key), "/frame": `<h2 style="color: red">` + key})
	c := contextIn(t, browserName, browser.ContextOptions{
		Trace: true, Video: true, Secrets: secrets, Config: testconfig.Config{Viewport: testconfig.Viewport{Width: 480, Height: 320}},
	})
	dir := t.TempDir()
	video, trace := filepath.Join(dir, "video.webm"), filepath.Join(dir, "trace.zip")
	saveVideo := must(c.StartVideo(video))
	must(c.Page.Goto(app))
	must(c.Page.Evaluate("show()"))
	must(c.Page.WaitForFunction(`() => frames[0].document.querySelector("h2")`, nil))
	if err := errors.Join(c.SaveTrace(trace), saveVideo()); err != nil {
		t.Fatal(err)
	}
	unwatched := contextIn(t, browserName, browser.ContextOptions{}).Page
	must(unwatched.Goto(app))
	must(unwatched.Evaluate("show()"))

	pictures := map[string][]image.Image{}
	add := func(kind string, data []byte) {
		if picture, _, err := image.Decode(bytes.NewReader(data)); err == nil {
			pictures[kind] = append(pictures[kind], picture)
		}
	}
	add("screenshot", must(blot.Screenshot(unwatched, secrets, playwright.PageScreenshotOptions{})))
	archive := must(zip.OpenReader(trace))
	defer func() { _ = archive.Close() }()
	for _, file := range archive.File {
		add("trace", must(fs.ReadFile(archive, file.Name)))
	}
	must(exec.Command("ffmpeg", "-i", video, filepath.Join(dir, "%d.png")).Output())
	for _, frame := range must(filepath.Glob(filepath.Join(dir, "*.png"))) {
		add("video", must(os.ReadFile(frame)))
	}
	return pictures
}

func TestNoPictureShowsASecret(t *testing.T) { inBothBrowsers(t, testPictures) }

func testPictures(t *testing.T, browserName string) {
	const key = "k3y-of-the-shed"
	for isSecret, secrets := range map[bool]*secret.Redactor{true: secret.New(map[string]string{"KEY": key}), false: secret.New(nil)} {
		pictures := picturesOf(t, browserName, key, secrets)
		for _, kind := range []string{"screenshot", "trace", "video"} {
			showsKey, showsPage := false, false
			for _, picture := range pictures[kind] {
				red, green := inksOf(picture)
				showsKey, showsPage = showsKey || red, showsPage || green
			}
			if showsKey == isSecret || !showsPage {
				t.Errorf("the key is secret: %t; the %s shows it: %t, and the rest of the page: %t", isSecret, kind, showsKey, showsPage)
			}
		}
	}
}
