package spot

import (
	"slices"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/spot"
)

// joint is the product of an automaton with the traces of the outermost block.
// A vertex is a node of each trace and then a state; they are numbered breadth first.
type joint struct {
	vertices intern.Lists[int32]
	next     [][]int32
}

// search decides the outermost block, by looking for traces that a accepts.
func (c *checker) search(a *spot.Automaton) (*problem.Answer, error) {
	block, j := c.problem.Block(), &joint{}
	j.vertices.Add(append(make([]int32, block), int32(a.Start)))
	var listedBy []int32 // for each vertex, the last that has it in next, plus 1
	for size := 0; len(j.next) < j.vertices.Len(); {
		var next []int32
		err := c.eachSuccessor(a, j.vertices.Get(int32(len(j.next))), func(_, target []int32) {
			to, _ := j.vertices.Add(target)
			listedBy = append(listedBy, make([]int32, j.vertices.Len()-len(listedBy))...)
			if from := int32(len(j.next) + 1); listedBy[to] != from {
				listedBy[to], next = from, append(next, to)
			}
		})
		size += len(next)
		if err == nil && size > maxSize {
			err = errTooLarge
		}
		if err != nil {
			return nil, err
		}
		j.next = append(j.next, next)
	}
	c.Log("the last product has %d states", len(j.next))
	recurring := j.nearestOnCycle(func(vertex []int32) bool { return a.Accepting[vertex[block]] })
	answer := &problem.Answer{Holds: (recurring >= 0) == (block == 0 || c.problem.Traces[0].Exists)}
	if recurring < 0 || block == 0 {
		return answer, nil
	}
	var stem []int32
	if recurring > 0 {
		stem = j.path(0, recurring)
	}
	var err error
	answer.Witness, err = c.witness(a, j, append(stem, j.path(recurring, recurring)...), len(stem))
	return answer, err
}

func (c *checker) eachSuccessor(a *spot.Automaton, vertex []int32, visit func(views, target []int32)) error {
	block := len(vertex) - 1
	target := make([]int32, len(vertex))
	return c.eachJointStep(vertex[:block], func(letter int, views, targets []int32) error {
		for _, edge := range a.Edges[vertex[block]] {
			if edge.Label.Bit(letter) == 1 {
				target[copy(target, targets)] = int32(edge.To)
				visit(views, target)
			}
		}
		return nil
	})
}

// nearestOnCycle returns the first accepting vertex that lies on a cycle, or -1.
func (j *joint) nearestOnCycle(accepting func(vertex []int32) bool) int32 {
	nearest := int32(-1)
	for _, component := range symbolic.Components(len(j.next), func(v, i int) int {
		if i < len(j.next[v]) {
			return int(j.next[v][i])
		}
		return -1
	}) {
		for _, member := range component {
			v := int32(member)
			if (nearest < 0 || v < nearest) && accepting(j.vertices.Get(v)) && (len(component) > 1 || slices.Contains(j.next[v], v)) {
				nearest = v
			}
		}
	}
	return nearest
}

// path returns a shortest path of at least one step, which must exist, without its last vertex.
func (j *joint) path(from, to int32) []int32 {
	parent := map[int32]int32{from: -1}
	queue := []int32{from}
	for ; !slices.Contains(j.next[queue[0]], to); queue = queue[1:] {
		for _, v := range j.next[queue[0]] {
			if _, seen := parent[v]; !seen {
				parent[v], queue = queue[0], append(queue, v)
			}
		}
	}
	var path []int32
	for v := queue[0]; v >= 0; v = parent[v] {
		path = append(path, v)
	}
	slices.Reverse(path)
	return path
}

// maxWitness bounds the steps of a witness. Systems may need many rounds of a loop of their classes to come back.
const maxWitness = 1 << 20

// witness turns a lasso of vertices into runs of the systems themselves, or gives up with nil.
func (c *checker) witness(a *spot.Automaton, j *joint, lasso []int32, loop int) ([]*system.Run, error) {
	after := func(i int) int {
		if i+1 < len(lasso) {
			return i + 1
		}
		return loop
	}
	shown := make([][]int32, len(lasso))
	for i, v := range lasso {
		err := c.eachSuccessor(a, j.vertices.Get(v), func(views, target []int32) {
			if shown[i] == nil && slices.Equal(target, j.vertices.Get(lasso[after(i)])) {
				shown[i] = slices.Clone(views)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	block := c.problem.Block()
	paths, at := make([][]system.State, block), make([]int32, block+1) // each trace's own node, then the place in lasso
	var seen intern.Lists[int32]
	for seen.Len() < maxWitness {
		if step, fresh := seen.Add(at); !fresh {
			return c.runs(paths, int(step))
		}
		i := int(at[block])
		classes := j.vertices.Get(lasso[after(i)])
		for k, l := range c.systems[:block] {
			taken := slices.IndexFunc(l.full[at[k]], func(step arc) bool { return step.Label == shown[i][k] && l.class[step.To] == classes[k] })
			paths[k], at[k] = append(paths[k], l.state[at[k]][taken]), l.full[at[k]][taken].To
		}
		at[block] = int32(after(i))
	}
	return nil, nil
}

// runs starts the loop as early as the states allow.
func (c *checker) runs(paths [][]system.State, loop int) (runs []*system.Run, err error) {
	end := len(paths[0])
	for loop > 0 && !slices.ContainsFunc(paths, func(path []system.State) bool { return path[loop-1] != path[end-1] }) {
		loop, end = loop-1, end-1
	}
	runs = make([]*system.Run, len(paths))
	for k, path := range paths {
		runs[k], err = c.systems[k].graph.Run(path[:end], loop)
		if err != nil {
			return nil, err
		}
	}
	return runs, nil
}
