//! The event-driven engine and its tables. `runtime/world.d.ts` says what each one holds.

use super::code::{Code, number, optional};
use super::runtime::File;
use super::tables::parts;
use crate::analysis::Shuttles;
use crate::plan::{Netlist, Role};
use crate::program::Program;
use crate::world::Rules;

pub(super) fn write(code: &mut Code, program: &Program, net: &Netlist) {
    code.blank();
    code.table("ROLES", net.roles.iter().map(|&role| role as i32));
    code.table("ENDS", net.ends.iter().flatten().copied().map(number));
    code.table("blockers", net.blockers.iter().map(|count| count.cast_signed()));
    code.lists("NODE_LINKS", &net.links, |(link, _)| number(link));
    code.table("loads", net.loads.iter().copied());
    code.lists("SHARED", &net.shared, number);
    code.lists("FACES", &net.source_nodes, number);
    code.table("SHARED_PRESSURES", net.source_pressure.iter().copied());
    [File::WATCHES, File::BODIES].iter().for_each(|file| file.write(code));

    if net.has(Role::Switch) {
        write_switches(code, net);
    }
    if net.has(Role::Roamer) {
        write_roamers(code, net, &program.analysis.shuttles, program.world().rules());
    }
}

fn write_switches(code: &mut Code, net: &Netlist) {
    code.blank();
    code.lists("CONTACTS", &net.contacts, number);
    code.lists("FEEDS", &net.feeds, |(node, _)| number(node));
    code.table("FEED_CHANGES", net.feeds.items().iter().map(|&(_, change)| change));
    code.lists("PUSHES", &net.pushes, |(node, _)| number(node));
    code.table("PUSH_FACTORS", net.pushes.items().iter().map(|&(_, factor)| factor));
    code.lists("PUSHED", &net.pushed_switches, number);
    File::SWITCHES.write(code);
}

fn write_roamers(code: &mut Code, net: &Netlist, shuttles: &Shuttles, rules: Rules) {
    code.blank();
    code.lists("FACED", &net.faced_cells, number);
    code.lists("VALVES", &net.valves, number);
    code.table("NEIGHBOURS", shuttles.floor.iter().flat_map(|cell| cell.neighbours).map(number));
    code.table("FACING", net.facing.iter().flatten().copied().map(optional));
    let anchors = shuttles.ranges.iter().flat_map(|range| &range.anchors);
    code.table("FLOOR_ANCHORS", anchors.copied().map(number));
    let joints = parts(shuttles).map(|part| 4 * part.joint.0.cast_signed() + part.joint.1 as i32);
    code.table("JOINTS", joints);
    let counts = shuttles.group_of.indices().map(|id| shuttles.state_count(id).cast_signed());
    code.table("STATE_COUNTS", counts);
    code.table("GROUPS", shuttles.group_of.iter().copied().map(number));
    code.lists("MEMBERS_OF", &shuttles.groups, number);
    let movement = match rules {
        Rules::Classic => File::CLASSIC,
        Rules::Steam => File::STEAM,
    };
    [File::BOARD, File::SORT, movement, File::ROAMERS].iter().for_each(|file| file.write(code));
}
