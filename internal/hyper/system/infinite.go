package system

// maxPath bounds the search for a cycle.
const maxPath = 1 << 22

// infinite is a graph without the states from which no infinite path starts.
type infinite struct {
	Graph
	meter      Meter
	live, dead bitset // choices that have such a state, and those that have none
	members    map[Choice][]State
}

// Infinite returns g, whose choices may be empty, cut down to the states on its infinite paths.
// It looks ahead from a state only when that is listed, and only until it meets a cycle or a state known to lead to one.
func Infinite(g Graph) Graph { return &infinite{Graph: g, members: map[Choice][]State{}} }

func (g *infinite) Start(meter Meter) (Choice, error) {
	g.meter = meter
	start, err := g.Graph.Start(meter)
	if err != nil {
		return 0, err
	}
	live, err := g.goesOn(start)
	if err == nil && !live {
		err = ErrNoTrace
	}
	return start, err
}

func (g *infinite) Members(c Choice) ([]State, error) {
	if members, known := g.members[c]; known {
		return members, nil
	}
	all, err := g.Graph.Members(c)
	if err != nil {
		return nil, err
	}
	var members []State
	for _, s := range all {
		next, err := g.After(s)
		if err != nil {
			return nil, err
		}
		live, err := g.goesOn(next)
		if err != nil {
			return nil, err
		} else if live {
			members = append(members, s)
		}
	}
	g.members[c] = members
	return members, nil
}

// goesOn reports whether an infinite path starts in c. It searches depth first: a choice that the search leaves is
// dead, and once it comes to a live one or back to its own path, that whole path is live.
func (g *infinite) goesOn(c Choice) (bool, error) {
	type visit struct {
		choice  Choice
		untried []State
	}
	var path []visit
	onPath := map[Choice]bool{}
	for !g.live.has(c) && !onPath[c] {
		if !g.dead.has(c) {
			members, err := g.Graph.Members(c)
			if err != nil {
				return false, err
			} else if len(path) == maxPath {
				return false, Undecidedf("a path of %d steps neither ends nor loops", maxPath)
			}
			path, onPath[c] = append(path, visit{c, members}), true
		}
		for len(path) > 0 && len(path[len(path)-1].untried) == 0 {
			left := path[len(path)-1].choice
			g.dead.add(left)
			delete(onPath, left)
			path = path[:len(path)-1]
		}
		if len(path) == 0 {
			return false, nil
		}
		err := g.meter(8)
		if err != nil {
			return false, err
		}
		last := &path[len(path)-1]
		c, err = g.After(last.untried[0])
		if err != nil {
			return false, err
		}
		last.untried = last.untried[1:]
	}
	for _, v := range path {
		g.live.add(v.choice)
	}
	return true, nil
}
