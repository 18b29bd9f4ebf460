package obstacle

// A choice is a legal pour, packed so that the more promising is the smaller:
// from the highest byte down, its waste, its rank, and its two tubes.
type choice uint32

func (c choice) waste() int { return int(c >> 24) }
func (c choice) from() int  { return int(c>>8) & 63 }
func (c choice) to() int    { return int(c) & 63 }

// A stride says how much a pour carries.
type stride bool

const (
	oneMove  stride = false // what the rules say
	wholeRun stride = true  // as much of the run as fits, even if that takes several moves
)

func (p *position) amount(from, to int, s stride) int {
	if p.Ball && s == oneMove {
		return 1
	}
	return min(p.tubes[from&63].run(), p.room(to))
}

// appendChoices appends the pours with at most that much waste, the most promising
// first. It leaves out those that only swap twins, all but one of several empty
// twins as a target, and those that fill a fill-only tube that could never finish.
func (p *position) appendChoices(list []choice, budget int, s stride) []choice {
	start := len(list)
	for givers := p.givers(); givers != 0; givers = givers.rest() {
		from := givers.first()
		source := p.tubes[from]
		c := source.color()
		targets := p.topped(c) &^ (p.full | only(from))
		// Under water rules, starting a tube for a colour that has its home is waste.
		if info := &p.colors[c]; budget > 0 || p.Ball || info.portions > 1 || p.byEnd[c]&info.homes == 0 {
			targets |= p.empty
		}
		if targets == 0 {
			continue
		}
		targets &= p.admitting(c)
		if clay := targets & p.clay & p.empty; clay != 0 {
			targets &^= clay &^ p.clayHomes(c)
		}
		if source.behind() == 0 && (source.fill() == 1 || !p.Ball || s == wholeRun) {
			targets &^= p.empty & p.twins(from)
		}
		for targets != 0 {
			to := targets.first()
			targets = targets.rest()
			if p.empty.has(to) {
				targets &^= p.empty & p.twins(to)
			}
			if waste := p.waste(from, to, p.amount(from, to, s)); waste <= budget {
				list = insert(list, start, choice(waste<<24|p.rank(from, to)<<16|from<<8|to))
			}
		}
	}
	return list
}

// clayHomes returns the tubes in which a colour may still be stuck for good.
func (p *position) clayHomes(color int) set {
	info := &p.colors[color]
	if (p.byEnd[color] & p.clay).size() >= max(1, info.portions) {
		return 0
	}
	return info.homes
}

// rank orders pours of equal waste, lowest first. The weights are guesses that
// only affect speed: keep empty tubes, gather a colour that lies ready in several
// tubes, and bring out one that has somewhere to go.
func (p *position) rank(from, to int) int {
	source := p.tubes[from&63]
	rank := 64 + source.behind()
	switch {
	case p.empty.has(to):
		rank += 32 - 4*min((p.byOutlet[source.color()]&^p.sealed).size(), 8)
	case p.pure.has(to):
		rank -= 8
	}
	if source.behind() == 0 {
		return rank - 8
	}
	next := int(p.runs[from&63][source.behind()-1].color) & (colorSlots - 1)
	if p.topped(next)&^(p.full|p.shut) != 0 {
		rank -= 4
	}
	return rank
}

// insert keeps the list sorted from start on.
func insert(list []choice, start int, c choice) []choice {
	list = append(list, c)
	i := len(list) - 1
	for ; i > start && list[i-1] > c; i-- {
		list[i] = list[i-1]
	}
	list[i] = c
	return list
}
