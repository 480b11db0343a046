package inline

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/atomic"
	"golang.org/x/tools/go/analysis/passes/bools"
	"golang.org/x/tools/go/analysis/passes/errorsas"
	"golang.org/x/tools/go/analysis/passes/ifaceassert"
	"golang.org/x/tools/go/analysis/passes/nilfunc"
	"golang.org/x/tools/go/analysis/passes/printf"
	"golang.org/x/tools/go/analysis/passes/stringintconv"
)

// vetted are the checks by which `go test` would refuse the step's whole package.
var vetted = []*analysis.Analyzer{
	atomic.Analyzer, bools.Analyzer, errorsas.Analyzer, ifaceassert.Analyzer,
	nilfunc.Analyzer, printf.Analyzer, stringintconv.Analyzer,
}

// vet returns the first finding of the checks in vetted.
func (u *unit) vet() *Error {
	var fault *Error
	results := map[*analysis.Analyzer]any{}
	var run func(a *analysis.Analyzer)
	run = func(a *analysis.Analyzer) {
		if _, done := results[a]; done {
			return
		}
		for _, needed := range a.Requires {
			run(needed)
		}
		results[a], _ = a.Run(&analysis.Pass{ // these analyzers report by Report alone
			Analyzer: a, Fset: u.tc.fset, Files: []*ast.File{u.file}, Pkg: u.pkg, TypesInfo: u.info, ResultOf: results,
			TypesSizes:       types.SizesFor("gc", "amd64"),
			ImportObjectFact: func(types.Object, analysis.Fact) bool { return false },
			ExportObjectFact: func(types.Object, analysis.Fact) {},
			Report: func(d analysis.Diagnostic) {
				if fault == nil {
					fault = u.errorAt(d.Pos, "go vet: "+d.Message)
				}
			},
		})
	}
	for _, a := range vetted {
		run(a)
	}
	return fault
}

func (u *unit) offset(pos token.Pos) int { return u.tc.fset.File(u.file.Pos()).Offset(pos) - u.start }

func (u *unit) errorAt(pos token.Pos, message string) *Error {
	return errorAt(u.snippet.code, u.offset(pos), message)
}
