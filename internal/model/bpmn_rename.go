package model

import "github.com/ada/ada/internal/logic/expr"

// Rename returns a copy of the diagram in which each variable is replaced by one of the same type.
func (b *BPMN) Rename(to func(*expr.Var) *expr.Var) *BPMN {
	nodes, flows := map[*Node]*Node{}, map[*Flow]*Flow{}
	var node func(*Node) *Node
	flow := func(f *Flow) *Flow {
		if f == nil || flows[f] != nil {
			return flows[f]
		}
		own := new(*f)
		flows[f] = own
		own.Source, own.Target = node(f.Source), node(f.Target)
		if f.Condition != nil {
			own.Condition = f.Condition.Rename(to)
		}
		return own
	}
	node = func(n *Node) *Node {
		if n == nil || nodes[n] != nil {
			return nodes[n]
		}
		own := new(*n)
		nodes[n] = own
		own.Scope, own.Writes = node(n.Scope), replaced(n.Writes, to)
		own.In, own.Out = replaced(n.In, flow), replaced(n.Out, flow)
		own.Leaders, own.Awaits = replaced(n.Leaders, node), replaced(n.Awaits, node)
		return own
	}
	copied := *b
	copied.Nodes, copied.Flows = replaced(b.Nodes, node), replaced(b.Flows, flow)
	copied.Places = replaced(b.Places, func(origin PlaceOrigin) PlaceOrigin {
		origin.Node, origin.Flow = node(origin.Node), flow(origin.Flow)
		return origin
	})
	copied.Steps = make(map[string]TransitionOrigin, len(b.Steps))
	for id, origin := range b.Steps {
		origin.Node, origin.Flow = node(origin.Node), flow(origin.Flow)
		copied.Steps[id] = origin
	}
	return &copied
}

func replaced[T any](items []T, by func(T) T) (copied []T) {
	for _, item := range items {
		copied = append(copied, by(item))
	}
	return copied
}
