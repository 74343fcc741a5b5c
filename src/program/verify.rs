//! Checks what engines take for granted about a program. Debug builds, and so the tests, do
//! that after recording and after each rewrite.

use super::print::ProgramListing;
use super::{Node, Op, Program, Recording, Ref, Span};

impl Recording {
    pub(super) fn parts(&self) -> impl Iterator<Item = (&'static str, &Program)> {
        let setup = self.setup.iter().map(|stage| ("setup", stage));
        setup.chain(self.step.iter().map(|step| ("step", step))).chain([
            ("tidy", &self.tidy),
            ("situation", &self.situation),
            ("watch", &self.watch),
            ("finish", &self.finish),
        ])
    }

    pub(super) fn verify_after(&self, rewrite: &str) {
        if cfg!(debug_assertions) {
            assert!(
                self.objective().is_some() || !self.has_choices(),
                "best play has no objective"
            );
            self.parts().for_each(|(_, part)| self.verify_part(part, rewrite));
        }
    }

    /// `part` was made from this recording by `rewrite`.
    pub fn verify_part(&self, part: &Program, rewrite: &str) {
        if cfg!(debug_assertions)
            && let Err(flaw) = part.verify(&self.spans)
        {
            panic!("after {rewrite}, {flaw}, in\n{}", ProgramListing(part, &self.names));
        }
    }
}

impl Program {
    /// `vars` is what each var can ever hold.
    pub fn verify(&self, vars: &[Span]) -> Result<(), String> {
        let exists = |value: &Ref, before: usize| match *value {
            Ref::Node(id) => (id as usize) < before,
            Ref::Const(_) => true,
        };
        for (id, node) in self.nodes.iter().enumerate() {
            if !node.args.iter().all(|arg| exists(arg, id)) {
                return Err(format!("v{id} reads a value that is not made yet"));
            }
            let args: Vec<Span> = node.args.iter().map(|&arg| self.span(arg)).collect();
            check(node, &args, vars).map_err(|flaw| format!("v{id} {flaw}"))?;
        }
        let mut results = self.stores.iter().map(|(_, value)| value).chain(&self.observed);
        if let Some(value) = results.find(|value| !exists(value, self.nodes.len())) {
            return Err(format!("{value} is never made"));
        }
        let mut stored = vec![false; vars.len()];
        for &(var, value) in &self.stores {
            if !vars.get(var).is_some_and(|span| span.covers(self.span(value))) {
                return Err(format!("{value} doesn't fit var {var}"));
            }
            if std::mem::replace(&mut stored[var], true) {
                return Err(format!("var {var} is stored twice"));
            }
        }
        Ok(())
    }
}

fn check(node: &Node, args: &[Span], vars: &[Span]) -> Result<(), &'static str> {
    let is_flag = |span: &Span| Span::FLAG.covers(*span);
    let holds = |span: Span| node.span.covers(span);
    let require = |condition: bool, flaw| if condition { Ok(()) } else { Err(flaw) };
    let ranged = |condition: bool| require(condition, "has a range that its value can leave");
    require(node.span.least <= node.span.most, "has an empty range")?;
    match (&node.op, args) {
        (Op::Load(var), []) => require(*var < vars.len(), "loads a var that is not declared"),
        (Op::Store(var), [_]) => require(*var < vars.len(), "stores a var that is not declared"),
        (Op::Read(rows), [index]) => require(rows.span.covers(*index), "may read past its rows"),
        (Op::Write(_) | Op::HandOut, [_, _]) | (Op::Narrow, [_]) => Ok(()),
        (Op::Enter | Op::Leave, [flag]) if is_flag(flag) => Ok(()),
        // A rewrite may know that a sum stays closer in than its terms imply.
        (Op::Add | Op::Sub | Op::Mul | Op::Min | Op::Max, [_, _]) => Ok(()),
        (Op::Div, [number, divisor]) => {
            require(number.least >= 0 && divisor.least > 0, "divides what may not be divided")
        }
        (Op::And | Op::Or | Op::AndNot, [a, b]) => {
            ranged(!is_flag(a) || !is_flag(b) || is_flag(&node.span))
        }
        (Op::Greater | Op::Equal, [_, _]) => ranged(is_flag(&node.span)),
        (Op::Select | Op::Merge, [flag, yes, no]) if is_flag(flag) => ranged(holds(yes.hull(*no))),
        (Op::Pick(starts), [_, rows @ ..]) if rows.len() == starts.len() => {
            require(starts.is_sorted_by(|a, b| a < b), "has its runs out of order")?;
            ranged(rows.iter().all(|&row| holds(row)))
        }
        (Op::FirstAfter | Op::KeyAfter, [_, rows @ ..]) if rows.len() % 2 == 0 => {
            require(args.iter().all(|arg| arg.least >= 0), "searches negative keys")
        }
        (Op::Bounded(..), [_, live]) if is_flag(live) => Ok(()),
        (Op::Die(first), [live, sides]) if is_flag(live) && sides.least > 0 => {
            ranged(holds(Span { least: *first, most: first + sides.most - 1 }))
        }
        (Op::Throw(odds), [live, which, _]) if is_flag(live) => {
            let throws = Span { least: 0, most: odds.len() as i32 - 1 };
            require(throws.covers(*which), "may ask for a throw that it doesn't have")?;
            ranged(odds.iter().all(|odds| holds(Span { least: odds.least, most: odds.most() })))
        }
        (Op::Choose(question), [_, open @ ..]) if open.len() == question.options.len() => {
            require(args.iter().all(is_flag), "has a number where a flag belongs")
        }
        (Op::Tell(_) | Op::Cast(..), [live, ..]) if is_flag(live) => Ok(()),
        (Op::LookUp(table), [_]) => ranged(table.iter().all(|&entry| holds(Span::of(entry)))),
        _ => Err("has the wrong arguments"),
    }
}
