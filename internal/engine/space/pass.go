package space

import "github.com/ada/ada/internal/engine/symbolic"

// Pass is work on a space with one effort for each fixpoint.
type Pass struct {
	*Space
	Effort int
	// Growing is a cycle on which more effort may bring bounds closer, or nil.
	Growing *symbolic.Growth
}

// Fixpoint solves g.
func (p *Pass) Fixpoint(g *symbolic.Graph) *symbolic.Fixpoint {
	fixpoint := p.Solve(g, p.Effort)
	p.Grows(fixpoint.Growing)
	return fixpoint
}

// Grows notes that more effort may help, unless g is nil. It keeps the first growth that names a cycle.
func (p *Pass) Grows(g *symbolic.Growth) {
	if g != nil && (p.Growing == nil || p.Growing.Labels == nil) {
		p.Growing = g
	}
}
