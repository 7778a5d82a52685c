// Package bisimulation merges the nodes of a labelled graph that can't be told apart.
package bisimulation

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/hyper/intern"
)

// Arc leads to a node.
type Arc struct{ Label, To int32 }

// refinement is a partition of the nodes on its way to being stable.
type refinement struct {
	arcs  [][]Arc
	class []int32
	sizes []int // by class
}

// Classes returns the coarsest strong bisimulation within a partition, which numbers each node's colour from 0.
// Classes are numbered in the order of their first nodes. It reports its work to spend, and returns an error from that.
//
// It refines by signatures (Blom and Orzan, "Distributed state space minimization", 2003). A round looks only at
// the nodes before those that changed class in the last, so a long chain costs no more than its length.
func Classes(arcs [][]Arc, colours []int32, spend func(work int) error) ([]int32, error) {
	r := &refinement{arcs: arcs, class: slices.Clone(colours), sizes: make([]int, slices.Max(colours)+1)}
	before, stale := make([][]int32, len(arcs)), make([]int32, len(arcs))
	for n, out := range arcs {
		stale[n] = int32(n)
		r.sizes[colours[n]]++
		for _, a := range out {
			before[a.To] = append(before[a.To], int32(n))
		}
	}
	listed := make([]int, len(arcs)) // the last round that found the node stale
	for round := 1; len(stale) > 0; round++ {
		moved, work := r.split(stale)
		stale = stale[:0]
		for _, n := range moved {
			work += len(before[n])
			for _, earlier := range before[n] {
				if listed[earlier] != round {
					listed[earlier], stale = round, append(stale, earlier)
				}
			}
		}
		if err := spend(work); err != nil {
			return nil, err
		}
	}
	var numbers intern.Pairs
	for n, class := range r.class {
		r.class[n] = numbers.ID(class, 0)
	}
	return r.class, nil
}

// split groups the stale nodes by class and signature, and returns those that it moves to new classes.
// The other nodes of a class have another signature than any stale one, and stay. If there is none, the largest group stays.
func (r *refinement) split(stale []int32) (moved []int32, work int) {
	var signatures intern.Lists[int64]
	var signature []int64
	var groups [][]int32
	for _, n := range stale {
		signature = signature[:0]
		for _, a := range r.arcs[n] {
			signature = append(signature, int64(a.Label)<<32|int64(r.class[a.To]))
		}
		work += 1 + len(signature)
		slices.Sort(signature)
		signature = append(slices.Compact(signature), int64(r.class[n]))
		group, fresh := signatures.Add(signature)
		if fresh {
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], n)
	}
	slices.SortStableFunc(groups, func(a, b []int32) int { return len(a) - len(b) })
	for _, group := range groups {
		old := r.class[group[0]]
		if r.sizes[old] == len(group) {
			continue
		}
		r.sizes[old] -= len(group)
		for _, n := range group {
			r.class[n] = int32(len(r.sizes))
		}
		r.sizes, moved = append(r.sizes, len(group)), append(moved, group...)
	}
	return moved, work
}

// Between returns the arcs between classes, as Classes numbers them.
func Between(arcs [][]Arc, class []int32) (merged [][]Arc) {
	for n, out := range arcs {
		if int(class[n]) < len(merged) {
			continue
		}
		out = slices.Clone(out)
		for i := range out {
			out[i].To = class[out[i].To]
		}
		slices.SortFunc(out, func(a, b Arc) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.Label, b.Label)) })
		merged = append(merged, slices.Compact(out))
	}
	return merged
}
