package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/mxschmitt/playwright-go"
)

// facts are an app's state, read from its storage and its API with none of
// openqa's code.
type facts map[string]string

// lasting are the facts that a step must leave alone unless it is to change them.
var lasting = []string{"todos", "basket", "user", "orders"}

// reached reports whether f has what is wanted, and is otherwise as before.
func (f facts) reached(want, before facts) bool {
	for name, value := range want {
		if f[name] != value {
			return false
		}
	}
	for _, name := range lasting {
		if _, wanted := want[name]; !wanted && f[name] != before[name] {
			return false
		}
	}
	return true
}

func (s scene) inShop() bool { return s.path != "" }

// set brings page to the scene.
func (s scene) set(page playwright.Page, base string) error {
	for _, slug := range s.basket {
		if _, err := page.Request().Post(base+"/api/basket", playwright.APIRequestContextPostOptions{
			Data: map[string]string{"slug": slug}, FailOnStatusCode: new(true),
		}); err != nil {
			return err
		}
	}
	// TodoMVC's sidebar of links is no part of the app, and is most of its page.
	if err := page.Route("**/learn.json", func(r playwright.Route) { _ = r.Abort() }); err != nil {
		return err
	}
	if _, err := page.Goto(base + s.path); err != nil {
		return err
	}
	for _, todo := range s.todos {
		title, done := strings.CutPrefix(todo, "x ")
		if err := page.Locator("#new-todo").PressSequentially(title + "\n"); err != nil {
			return err
		}
		if done {
			if err := page.Locator("#todo-list li:last-child .toggle").Check(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s scene) read(page playwright.Page, base string) (facts, error) {
	address, err := url.Parse(page.URL())
	if err != nil {
		return nil, err
	}
	f := facts{"address": address.RequestURI(), "hash": "#" + address.Fragment}
	if s.inShop() {
		return f, f.readShop(page, base)
	}
	return f, f.readTodos(page)
}

func (f facts) readTodos(page playwright.Page) error {
	state, err := page.Context().StorageState()
	if err != nil {
		return err
	}
	var stored struct {
		Todos []struct {
			Title     string
			Completed bool
		}
	}
	for _, origin := range state.Origins {
		for _, item := range origin.LocalStorage {
			if item.Name == "todos-vanillajs" {
				if err := json.Unmarshal([]byte(item.Value), &stored); err != nil {
					return err
				}
			}
		}
	}
	var todos []string
	active := 0
	for _, todo := range stored.Todos {
		if todo.Completed {
			todo.Title = "x " + todo.Title
		} else {
			active++
		}
		todos = append(todos, todo.Title)
	}
	f["todos"], f["active"] = strings.Join(todos, ", "), strconv.Itoa(active)
	return nil
}

func (f facts) readShop(page playwright.Page, base string) error {
	visitor, err := readVisitor(page, base)
	if err != nil {
		return err
	}
	response, err := page.Request().Get(base + "/api/plants")
	if err != nil {
		return err
	}
	var plants []struct {
		Slug              string
		PriceCents, Stock int
	}
	if err := response.JSON(&plants); err != nil {
		return err
	}
	var lines []string
	total := 0
	for _, p := range plants {
		f["price:"+p.Slug], f["stock:"+p.Slug] = strconv.Itoa(p.PriceCents), strconv.Itoa(p.Stock)
		for _, line := range visitor.Basket {
			if line.Slug == p.Slug {
				lines, total = append(lines, fmt.Sprint(line.Quantity, " ", p.Slug)), total+line.Quantity*p.PriceCents
			}
		}
	}
	f["basket"], f["total"] = strings.Join(lines, ", "), strconv.Itoa(total)
	f["user"], f["orders"] = visitor.User, strconv.Itoa(visitor.LastOrder)
	for name, selector := range map[string]string{"delivery dialog": "#delivery[open]", "gift wrap": "[name=gift]:checked"} {
		n, err := page.Locator(selector).Count()
		if err != nil {
			return err
		}
		f[name] = strconv.FormatBool(n > 0)
	}
	return nil
}

// A visitor is the shop's cookie, in which it keeps all that it knows.
type visitor struct {
	User      string
	LastOrder int
	Basket    []struct {
		Slug     string
		Quantity int
	}
}

func readVisitor(page playwright.Page, base string) (v visitor, err error) {
	cookies, err := page.Context().Cookies(base)
	if err != nil || len(cookies) == 0 {
		return v, err
	}
	data, err := base64.RawURLEncoding.DecodeString(cookies[0].Value)
	if err != nil {
		return v, err
	}
	err = json.Unmarshal(data, &v)
	return v, err
}
