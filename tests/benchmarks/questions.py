"""How many random tables each open question changes, which gives their order. Run it as a script."""

import samurai_sim as ss
from samurai_sim.model.questions import OPEN_QUESTIONS, SAMPLE
from samurai_sim.views.questions import options_of


def allowed(table):
    return {each.name: (each.status, each.dice) for each in ss.shoot(table, "Shooter") if each.allowed}


def main():
    ours = {table: allowed(table) for table in ss.random_tables(SAMPLE, seed=1)}
    for key, asked in OPEN_QUESTIONS.items():
        if asked.paths:
            others = (options_of(key, answer) for answer in list(asked.answers)[1:])
            counts = [sum(allowed(table.with_rules(**each)) != ours[table] for table in ours) for each in others]
            print(f"{key}: {max(counts)}, and {asked.changes} is recorded")


if __name__ == "__main__":
    main()
