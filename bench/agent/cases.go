package main

import "strings"

// A scene is where a case starts.
type scene struct {
	path   string   // in the shop; empty for TodoMVC
	basket []string // the slugs to add first
	todos  []string // the todos to add first; "x " before one completes it
}

func shopAt(path string, basket ...string) scene { return scene{path: path, basket: basket} }

func todoList(todos ...string) scene { return scene{todos: todos} }

// A benchCase is one free-form step. An action has want, and a check has claim.
type benchCase struct {
	id    string
	scene scene
	step  string
	want  facts            // what the action must leave behind
	claim func(facts) bool // whether the check is true of the app
}

func is(name, value string) func(facts) bool {
	return func(f facts) bool { return f[name] == value }
}

func has(name, part string) func(facts) bool {
	return func(f facts) bool { return strings.Contains(f[name], part) }
}

func lacks(name, part string) func(facts) bool {
	return func(f facts) bool { return !strings.Contains(f[name], part) }
}

var (
	twoTodos = todoList("Buy milk", "Walk dog")
	oneDone  = todoList("x Buy milk", "Walk dog")
)

// cases are ordered so that neighbours share their tools and their base URL,
// and so the start of their prompts, which a server can keep.
var cases = []benchCase{
	{id: "t1", scene: twoTodos, step: `"Walk dog" made it onto the list`, claim: has("todos", "Walk dog")},
	{id: "f1", scene: twoTodos, step: `"Pay rent" made it onto the list`, claim: has("todos", "Pay rent")},
	{id: "t2", scene: twoTodos, step: `The list no longer mentions "Pay rent" anywhere`, claim: lacks("todos", "Pay rent")},
	{id: "f2", scene: twoTodos, step: `The list no longer mentions "Buy milk" anywhere`, claim: lacks("todos", "Buy milk")},
	{id: "t3", scene: oneDone, step: `"Buy milk" has been ticked off already`, claim: has("todos", "x Buy milk")},
	{id: "f3", scene: oneDone, step: `"Walk dog" has been ticked off already`, claim: has("todos", "x Walk dog")},
	{id: "f4", scene: twoTodos, step: `Three things are still waiting to be done`, claim: is("active", "3")},
	{id: "f5", scene: twoTodos, step: `Nothing is left to do`, claim: is("active", "0")},
	{id: "t4", scene: shopAt("/plants/fern"), step: `A fern will set you back "$12.00"`, claim: is("price:fern", "1200")},
	{id: "f6", scene: shopAt("/plants/fern"), step: `A fern will set you back "$15.00"`, claim: is("price:fern", "1500")},
	{id: "t5", scene: shopAt("/plants/orchid"), step: `The orchid is marked as sold out`, claim: is("stock:orchid", "0")},
	{id: "f7", scene: shopAt("/plants/fern"), step: `The fern is marked as sold out`, claim: is("stock:fern", "0")},
	{id: "t6", scene: shopAt("/basket"), step: `The shop tells me that my basket is empty`, claim: is("basket", "")},
	{id: "f8", scene: shopAt("/basket", "cactus"), step: `The shop tells me that my basket is empty`, claim: is("basket", "")},
	{id: "t7", scene: shopAt("/basket", "cactus"), step: `Altogether the basket comes to $8.50`, claim: is("total", "850")},
	{id: "f9", scene: shopAt("/basket", "cactus"), step: `Altogether the basket comes to $20.50`, claim: is("total", "2050")},
	{id: "f10", scene: shopAt("/login"), step: `The visitor is already signed in to the shop`, claim: is("user", "ada")},

	{id: "a1", scene: shopAt("/plants/fern"), step: `Put this plant in my basket`, want: facts{"basket": "1 fern"}},
	{id: "a2", scene: shopAt("/plants/fern"), step: `Bring up the details about delivery`, want: facts{"delivery dialog": "true"}},
	{id: "a3", scene: shopAt("/basket"), step: `Look for "aloe" in the shop`, want: facts{"address": "/plants?q=aloe"}},
	{id: "a4", scene: shopAt("/basket"), step: `Head over to the advice on plant care`, want: facts{"address": "/care"}},
	{id: "a5", scene: shopAt("/basket", "fern", "cactus"), step: `Take the cactus out of the basket`, want: facts{"basket": "1 fern"}},
	{id: "a6", scene: shopAt("/basket", "fern"), step: `Proceed with checking out`, want: facts{"address": "/checkout"}},
	{id: "a7", scene: shopAt("/login"), step: `Sign in with the usual account`, want: facts{"user": "ada"}},
	{id: "a8", scene: shopAt("/checkout", "fern"), step: `Ask for gift wrapping`, want: facts{"gift wrap": "true"}},
	{id: "a9", scene: todoList(), step: `Add a todo called "Buy milk"`, want: facts{"todos": "Buy milk"}},
	{id: "a10", scene: todoList("Buy milk"), step: `Jot down "Call mum" as a new task`, want: facts{"todos": "Buy milk, Call mum"}},
	{id: "a11", scene: twoTodos, step: `Finish off the "Walk dog" task`, want: facts{"todos": "Buy milk, x Walk dog"}},
	{id: "a12", scene: oneDone, step: `Narrow the list down to the active todos`, want: facts{"hash": "#/active"}},
	{id: "a13", scene: oneDone, step: `Get rid of the completed todos`, want: facts{"todos": "Walk dog"}},
}
