// Package unanimous learns a mapping from bags of source atoms, such as words,
// to bags of target atoms, such as symbols. It answers only when every mapping
// that fits the training examples gives the same answer, so if some mapping
// really made the examples, it is never wrong.
//
// It implements "Unanimous Prediction for 100% Precision with Application to
// Learning Semantic Mappings" (Khani, Rinard and Liang, ACL 2016). [Train] offers
// the paper's three tests, and [System] is the simplest of them, learning one
// example at a time. docs/unanimity.md states the guarantee and its assumptions.
package unanimous
