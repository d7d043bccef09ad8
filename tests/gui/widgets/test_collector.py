import gc
from threading import Thread, current_thread, main_thread

from PySide6.QtCore import QObject

from panfire.gui.widgets import collector


def test_cycles_are_freed_on_the_windows_thread_however_busy_another_is(qtbot, monkeypatch):
    freed_on = []

    class Cycle:
        def __del__(self):
            freed_on.append(current_thread())

    def work():
        cycle = Cycle()
        cycle.itself = cycle
        del cycle
        kept.extend([] for _ in range(10 * gc.get_threshold()[0]))

    monkeypatch.setattr(collector, "_LOOK_EVERY_MS", 1)
    gc.enable()
    collector.collect_on_this_thread(owner := QObject())
    kept, thread = [], Thread(target=work)
    thread.start()
    thread.join()
    qtbot.waitUntil(lambda: bool(freed_on))
    owner.deleteLater()
    assert freed_on == [main_thread()]


def test_a_long_job_collects_between_its_steps_and_leaves_the_collector_as_it_was(monkeypatch):
    collected = []
    monkeypatch.setattr(collector, "_LOOK_EVERY_MS", -1)
    monkeypatch.setattr(collector, "collect_if_due", lambda: collected.append(gc.isenabled()))
    gc.enable()
    steps = collector.collecting_between(range(5))
    assert [next(steps) for _ in range(3)] == [0, 1, 2]
    steps.close()
    assert collected == [False, False] and gc.isenabled()
    gc.disable()
    assert list(collector.collecting_between(range(2))) == [0, 1] and not gc.isenabled()
