"""Hunts and studies: how they grow with the table, and with the processes. Run it as a script."""

from concurrent.futures import ProcessPoolExecutor

from bench import battle, compare, seconds, side_by_side, tiled

import samurai_sim as ss


def one_try(table, tries=4):
    """The seconds that one try adds to a hunt, with a question that rules on one shot."""

    def hunt(count):
        return lambda _: ss.hunt(
            lambda s: ss.shoot(s, "Red bows") is None, around=table, tries=count, seed=1, progress=False
        )

    some, none = side_by_side(hunt(tries), hunt(0), rounds=3)
    return (some - none) / tries


def on_two_processes(title, work):
    def pooled(_):
        with ProcessPoolExecutor(2) as pool:
            work(pool)

    compare(title, ("one process", seconds(work, repeat=1)), ("two", seconds(pooled, repeat=1)), at_least=1.6)


def main():
    ten, one = one_try(tiled(battle())), one_try(battle(), tries=20)
    compare("One try of a hunt around", ("ten battles", ten), ("one", one), at_most=15)
    on_two_processes(
        "A study of 2,000 tables",
        lambda pool: ss.study(ss.random_tables(2000, seed=1), {"sight": ["any"]}, executor=pool, progress=False),
    )
    on_two_processes(
        "A hunt of 2,000 tables",
        lambda pool: ss.hunt(lambda s: ss.shoot(s, "Shooter") is None, seed=1, executor=pool, progress=False),
    )


if __name__ == "__main__":
    main()
