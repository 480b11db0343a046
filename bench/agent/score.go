package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"text/tabwriter"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
)

// The kinds of case.
const (
	action     = "actions"
	trueCheck  = "true checks"
	falseCheck = "false checks"
)

// The verdicts on a case.
const (
	right     = "right"      // it passed and should have, or a false check was found false
	refused   = "refused"    // a false check failed, but only because the model made no usable check
	missed    = "missed"     // it failed and should have passed
	falsePass = "FALSE PASS" // it passed, and the app's state says otherwise
)

// A result is one line of the results file.
type result struct {
	ID       string         `json:"id"`
	Step     string         `json:"step"`
	Kind     string         `json:"kind"`
	Verdict  string         `json:"verdict"`
	Plan     string         `json:"plan,omitempty"`
	Failure  string         `json:"failure,omitempty"`
	Usage    results.Usage  `json:"usage"`
	Exchange []results.Turn `json:"exchange,omitempty"`
}

// judge gives a step's verdict. Holds says whether the app's state bears the step out.
func judge(kind string, holds bool, step results.Step) string {
	switch passed := step.Status == results.Passed; {
	case passed && holds:
		return right
	case passed:
		return falsePass
	case kind != falseCheck:
		return missed
	case step.Failure.Reason == fault.CheckFailed || step.Failure.Reason == fault.TargetLost:
		return right
	}
	return refused
}

// load returns the latest result of each case in a file, which need not exist.
func load(file string) (map[string]result, error) {
	latest := map[string]result{}
	f, err := os.Open(file)
	if errors.Is(err, fs.ErrNotExist) {
		return latest, nil
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	for decoder := json.NewDecoder(bufio.NewReader(f)); decoder.More(); {
		var r result
		if err := decoder.Decode(&r); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		latest[r.ID] = r
	}
	return latest, nil
}

// summarize prints the figures, and returns the number of false passes.
func summarize(w io.Writer, all map[string]result) int {
	verdicts, usage := map[string]map[string]int{}, map[string]results.Usage{}
	rows := []string{action, trueCheck, falseCheck, "all"}
	for _, row := range rows {
		verdicts[row] = map[string]int{}
	}
	for _, r := range all {
		for _, row := range []string{r.Kind, "all"} {
			u := usage[row]
			u.Add(r.Usage)
			usage[row] = u
			verdicts[row][r.Verdict]++
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nsteps\tright\trefused\tmissed\tfalse passes\trequests\ttokens in\tcached\ttokens out")
	for _, row := range rows {
		v, u := verdicts[row], usage[row]
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d\n", row, v[right], v[refused], v[missed], v[falsePass], u.Requests, u.InputTokens, u.CachedTokens, u.OutputTokens)
	}
	_ = table.Flush()
	total := verdicts["all"]
	fmt.Fprintf(w, "\n%d of %d cases ran. Success rate %d%% (%d right). False passes: %d.\n",
		len(all), len(cases), 100*total[right]/max(len(all), 1), total[right], total[falsePass])
	return total[falsePass]
}
