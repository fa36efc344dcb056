from soaking import WEIGHTS, Soak


def test_a_random_working_day_leaves_the_store_and_the_index_sound(tmp_path):
    soak = Soak(tmp_path, seed=1)
    for _ in range(2):
        soak.run(400)
        soak.import_memory([5_000], ["cut short"])
        soak.check()
    soak.ws.close()
    assert {*WEIGHTS, "cut short", "cancelled"} <= set(soak.done)
