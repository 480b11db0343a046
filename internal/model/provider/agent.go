package provider

import (
	"context"
	"encoding/json"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/procgroup"
)

// Protocol is the version of the JSON lines between openqa and openqa-agent,
// which is started as `openqa-agent --protocol VERSION`, reads a Job from each
// line of its input and answers each with Updates.
const Protocol = "1"

// An Update is a line from openqa-agent. It sends one after every request and
// tool call, and every second besides, to show that it is alive.
type Update struct {
	Response Response     // so far
	Done     bool         // the Job is over
	Error    *fault.Error `json:",omitempty"`
}

// agentDriver drives openqa-agent.
type agentDriver struct {
	launcher
	process *procgroup.Child
}

func (d *agentDriver) run(ctx context.Context, job Job) (resp Response, err error) {
	limit := max(job.Timeout, time.Minute) // it speaks every second, unless the machine is very busy
	wait := limit
	if d.process == nil || d.process.Exited() {
		d.stop()
		cmd, err := d.command("--protocol", Protocol)
		if err != nil {
			return resp, err
		}
		if d.process, err = procgroup.StartChild(cmd, ""); err != nil {
			return resp, d.cannotStart(err)
		}
		wait = max(limit, startTimeout)
	}
	d.process.Send(job)
	for silence := time.NewTimer(wait); ; silence.Reset(limit) {
		select {
		case line, ok := <-d.process.Lines:
			var update Update
			if !ok {
				return resp, d.model.died(d.process)
			} else if json.Unmarshal(line, &update) != nil {
				d.stop()
				return resp, d.cannotStart(fault.New(fault.Model, "it printed %.100q, which is not openqa's protocol", line))
			}
			if resp = update.Response; update.Error != nil {
				return resp, update.Error
			} else if update.Done {
				return resp, nil
			}
		case <-silence.C:
			d.stop()
			return resp, d.model.Hung(limit)
		case <-ctx.Done():
			d.stop()
			return resp, ctx.Err()
		}
	}
}

func (d *agentDriver) stop() {
	if d.process != nil {
		d.process.Stop()
		d.process = nil
	}
}
