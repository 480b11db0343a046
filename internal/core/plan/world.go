package plan

import "cmp"

// The English of the operations on what is around the page.

func sayMock(op Op) string { return join("mock", op.Name, pick(op.Value == "", "", "with "+op.Value)) }

// storing words the setting of an item in a store, or with Not its removal.
func storing(store string) func(Op) string {
	return func(op Op) string {
		if op.Not {
			return join("remove the", store, quote(op.Name))
		}
		return join("set the", store, quote(op.Name), "to", quote(op.Value))
	}
}

func stored(store string) func(Op) string { return comparing("the " + store + ` "{name}"`) }

func sayRequest(op Op) string {
	which := join(op.Name, pick(len(op.Values) == 0, "", "containing "+quoteAll(op.Values)))
	fresh := pick(op.Waits, "new", "")
	if op.Value != "" {
		return join("the number of", fresh, "requests for", which, op.comparison(op.Value))
	}
	return join(pick(op.Not, "no", "a"), fresh, "request for", which, "was sent")
}

func sayResponse(op Op) string {
	if op.Value == "" {
		return join("the response to", op.Name, pick(op.Not, "has not come", "has come"))
	}
	return join("the status of the response to", op.Name, op.comparison(op.Value))
}

// whichEmail words the message that op means, without an article.
func whichEmail(op Op) string {
	subject := pick(op.Value == "", "", "whose subject "+cmp.Or(comparisons[op.Match][0], "is")+" "+quote(op.Value))
	return join(pick(op.Waits, "new", ""), "email to", quote(op.Name), subject)
}

func sayEmail(op Op) string { return join(pick(op.Not, "no", "some"), whichEmail(op), "was sent") }
