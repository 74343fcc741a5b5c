//! Drops the state and the work that no result depends on.

use super::{CLOCK, Op, PLAYING, Program, Purpose, Recording, Ref, Statistic, TICKED, VarId};

impl Recording {
    /// A sampled game without the work that only its other results need. Best play keeps what it aims at.
    pub fn narrowed(mut self, metrics: &[&str]) -> Self {
        let aim = self.objective().filter(|_| self.has_choices());
        let all = std::mem::take(&mut self.finish.observed);
        let mut keep = |column: &mut usize| {
            self.finish.observed.push(all[*column]);
            *column = self.finish.observed.len() - 1;
        };
        self.entries.retain_mut(|entry| {
            let columns = match &mut entry.measure {
                _ if !metrics.contains(&&*entry.name) => return false,
                Statistic::Chance { column } => [Some(column), None],
                Statistic::Mean { column, given, .. } => [Some(column), given.as_mut()],
                _ => return false,
            };
            columns.into_iter().flatten().for_each(&mut keep);
            true
        });
        aim.into_iter().for_each(|mut column| keep(&mut column));
        (self.watch, self.watched, self.live) = Default::default();
        self.prune(Purpose::Sample);
        self
    }

    pub(super) fn prune(&mut self, purpose: Purpose) {
        if purpose == Purpose::Tell {
            return;
        }
        let mut live = vec![false; self.spans.len()];
        for var in [PLAYING, TICKED].iter().chain(&self.counters) {
            live[*var] = purpose == Purpose::Solve || *var <= TICKED;
        }
        for program in [&mut self.finish, &mut self.watch, &mut self.situation] {
            program.keep_needed(&live);
            program.loads().for_each(|var| live[var] = true);
        }
        let mut repeated: Vec<&mut Program> =
            self.step.iter_mut().chain([&mut self.tidy]).collect();
        while repeated.iter().filter(|program| program.mark_loads(&mut live)).count() > 0 {}
        repeated.iter_mut().for_each(|program| program.keep_needed(&live));

        live[CLOCK] = true;
        for stage in self.setup.iter_mut().rev() {
            let matters = |var: &VarId| live[*var] && self.spans[*var].single().is_none();
            self.live.insert(0, (0..live.len()).filter(matters).collect());
            stage.stores.retain(|(var, _)| matters(var));
            stage.keep_needed(&live);
            stage.stores.iter().for_each(|(var, _)| live[*var] = *var == PLAYING);
            stage.loads().for_each(|var| live[var] = true);
        }
        let spans = &self.spans;
        for program in self.step.iter_mut().chain([&mut self.tidy]) {
            program.stores.retain(|(var, _)| spans[*var].single().is_none());
        }
        self.verify_after("pruning");
    }
}

impl Program {
    /// Just the part of an observing program that one of its columns needs.
    pub fn only(&self, column: usize) -> Self {
        let mut program = Self { observed: vec![self.observed[column]], ..self.clone() };
        program.keep_needed(&[]);
        program
    }

    fn needed(&self, live: &[bool]) -> Vec<bool> {
        let mut needed = vec![false; self.nodes.len()];
        let need = |needed: &mut [bool], value: &Ref| {
            if let Ref::Node(id) = *value {
                needed[id as usize] = true;
            }
        };
        let stored = self.stores.iter().filter(|(var, _)| live[*var]).map(|(_, value)| value);
        stored.chain(&self.observed).for_each(|value| need(&mut needed, value));
        for (id, node) in self.nodes.iter().enumerate().rev() {
            needed[id] |= matches!(node.op, Op::Choose(_) | Op::Tell(_));
            if needed[id] {
                node.args.iter().for_each(|value| need(&mut needed, value));
            }
        }
        needed
    }

    /// Marks the vars that the live ones depend on, and says whether any is new.
    fn mark_loads(&self, live: &mut [bool]) -> bool {
        let mut grew = false;
        for (node, needed) in self.nodes.iter().zip(self.needed(live)) {
            if let (Op::Load(var), true) = (&node.op, needed) {
                grew |= !std::mem::replace(&mut live[*var], true);
            }
        }
        grew
    }

    fn keep_needed(&mut self, live: &[bool]) {
        let needed = self.needed(live);
        let mut kept = 0;
        let new_ids: Vec<u32> = (needed.iter())
            .map(|&needed| {
                kept += u32::from(needed);
                kept.wrapping_sub(1)
            })
            .collect();
        let mut needed = needed.into_iter();
        self.nodes.retain(|_| needed.next() == Some(true));
        self.stores.retain(|(var, _)| live[*var]);
        self.renumber(&new_ids);
    }
}
