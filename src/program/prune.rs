//! Drops the state and the work that no result depends on.

use smallvec::SmallVec;

use super::{CLOCK, Op, PLAYING, Program, Purpose, Recording, Statistic, TICKED, VarId};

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
        let mut needs: Vec<Liveness> =
            repeated.iter().map(|program| Liveness::new(program, live.len())).collect();
        while needs.iter_mut().map(|needs| needs.spread(&mut live)).filter(|&it| it).count() > 0 {}
        let needed: Vec<Vec<bool>> = needs.into_iter().map(|needs| needs.needed).collect();
        repeated.iter_mut().zip(needed).for_each(|(program, needed)| program.keep(needed, &live));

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

    /// For a part that is run once, and has no branches.
    fn keep_needed(&mut self, live: &[bool]) {
        let mut needed = vec![false; self.nodes.len()];
        let stored = self.stores.iter().filter(|(var, _)| live[*var]).map(|(_, value)| value);
        stored.chain(&self.observed).filter_map(|it| it.node()).for_each(|id| needed[id] = true);
        for (id, node) in self.nodes.iter().enumerate().rev() {
            needed[id] |= is_heard(&node.op);
            if needed[id] {
                node.args.iter().filter_map(|arg| arg.node()).for_each(|id| needed[id] = true);
            }
        }
        self.keep(needed, live);
    }

    fn keep(&mut self, needed: Vec<bool>, live: &[bool]) {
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

/// Someone outside the program hears of it.
fn is_heard(op: &Op) -> bool {
    matches!(op, Op::Choose(_) | Op::Tell(_))
}

/// What is needed of a part that is repeated, and so reads what it has written.
struct Liveness<'a> {
    program: &'a Program,
    needed: Vec<bool>,
    /// For each node, the `Leave` of the branch that it is in, which needs the `Enter`.
    leaves: Vec<Option<u32>>,
    /// For each var that is not yet known to be live, the nodes that give it its value.
    writers: Vec<SmallVec<[u32; 2]>>,
    due: Vec<usize>,
}

impl<'a> Liveness<'a> {
    fn new(program: &'a Program, vars: usize) -> Self {
        let count = program.nodes.len();
        let vars = if count == 0 { 0 } else { vars };
        let (mut writers, mut leaves) = (vec![SmallVec::new(); vars], vec![None; count]);
        let (mut due, mut open) = (Vec::new(), Vec::new());
        for (id, node) in program.nodes.iter().enumerate().rev() {
            match node.op {
                Op::Enter => leaves[id] = open.pop(),
                _ => leaves[id] = open.last().copied(),
            }
            open.extend(matches!(node.op, Op::Leave).then_some(id as u32));
            node.op.writes().iter().for_each(|&var| writers[var].push(id as u32));
            due.extend(is_heard(&node.op).then_some(id));
        }
        for &(var, value) in &program.stores {
            value.node().inspect(|&id| writers[var].push(id as u32));
        }
        Self { program, needed: vec![false; count], leaves, writers, due }
    }

    /// Marks the vars that the live ones depend on, and says whether any is new.
    fn spread(&mut self, live: &mut [bool]) -> bool {
        let mut grew = false;
        for (writers, _) in self.writers.iter_mut().zip(&*live).filter(|(_, is_live)| **is_live) {
            self.due.extend(writers.drain(..).map(|id| id as usize));
        }
        while let Some(id) = self.due.pop() {
            if std::mem::replace(&mut self.needed[id], true) {
                continue;
            }
            let node = &self.program.nodes[id];
            self.due.extend(node.args.iter().filter_map(|arg| arg.node()));
            self.due.extend(self.leaves[id].map(|leave| leave as usize));
            for &var in node.op.reads() {
                grew |= !std::mem::replace(&mut live[var], true);
                self.due.extend(self.writers[var].drain(..).map(|id| id as usize));
            }
        }
        grew
    }
}
