package parser

import (
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/table"
)

const shortTable = 60

// search is the first stage for one question: a beam over programs that runs none of them.
type search struct {
	*link.Question
	*words
	*Parser
	setup Setup
	beam  Beam

	worth      [link.MaxWords]float32
	worthNodes [link.MaxWords]score.Node
	pair       [2]score.Key

	rows      int32
	columns   []*column
	byIndex   []*column // nil for a column outside the search
	asked     askedFor
	timeOrder table.Order
	// style tells a long export of records from a short table made for reading. People ask them differently.
	style score.Key
	fields

	// What the rules have made so far, each best first.
	equalities, pairs, filters, conditions    []part
	lengths, ordinals                         []part
	keys, chosenGroups                        []part
	amounts, divisors, measures, measureLists []part
}

// programs finds the best whole programs: a set of rows under a head that makes an answer of them.
func (s *search) programs() []part {
	s.rows = int32(s.Catalog.Columns()[0].Rows)
	s.style = score.Of("style").If(s.rows > shortTable)
	s.weighWords()
	s.chooseColumns()
	s.asked = s.findAsked()
	s.listFields()
	s.listPlaces()
	s.listFilters()
	sets := s.rowSets()
	s.conditions = s.where(sets, func(p *part) bool { return p.expr.Op != logic.All })
	s.listMeasures()
	s.listGroups()
	rows := s.inTurn(sets, s.selections(sets), s.memberSets())
	heads := s.inTurn(s.listHeads(), s.measureHeads(), s.groupHeads(), s.contrastHeads(), s.truthHeads())
	whole := rule{
		name: "program", exactWidth: s.beam.Programs,
		fits: func(rows, head *part) bool {
			// The rows of the best group, grouped by the same key, are that group again at twice the cost.
			regroups := head.groups && rows.expr.Op == logic.Members && head.shown&rows.pinned != 0
			return rows.stage&head.stage != 0 && !regroups
		},
		bond: s.headBond,
		build: func(p, rows, head *part) {
			p.expr, p.shape, p.outer = head.apply(rows.expr), rows.shape, head.shape
		},
	}
	if s.setup.Macros != nil {
		// A question that no triggered macro fits falls back on the whole grammar.
		if programs := s.cross(s.restrict(rows, heads, whole)); len(programs) > 0 {
			return programs
		}
	}
	return s.cross(rows, heads, whole)
}

// headBond scores a head against how many rows it gets, and what they were already chosen by.
func (s *search) headBond(rows, head *part) score.Node {
	reuse := score.Of("reuse").If(head.shown&rows.fixed() != 0).If(head.shown&rows.ranked != 0).If(head.shown&rows.columns != 0)
	size := score.Of("head over").Int(bucket(int(rows.rows))).Int(int(rows.stage))
	return s.leaf(reuse.And(size).And(head.shape).And(rows.shape), func() float32 {
		s.graph.Add(reuse.And(head.shape).And(s.wh))
		s.graph.Add(reuse.And(head.shape).And(rows.shape))
		s.graph.Add(size.And(head.shape))
		if head.shown != 0 && head.shown&^rows.fixed() == 0 {
			return -2
		}
		return 0
	})
}
