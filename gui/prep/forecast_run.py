"""Plays a forecast's fights on a thread of their own."""

from random import Random
from threading import Event, Thread
from time import sleep

from panfire.model.core.forecast import Forecast, forecasts
from panfire.model.core.system import Simulation


class Run:
    """The thread holds no widget and no campaign: the page looks in on `latest`."""

    def __init__(self, simulation: Simulation, fights: int) -> None:
        self.fights = fights
        self.latest: Forecast | None = None
        self.failure: Exception | None = None
        self._stop = Event()
        self._thread = Thread(target=self._play, args=(simulation,), name="forecast", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._thread.is_alive()

    def cancel(self) -> None:
        """Returns once the fight being played is over."""
        self._stop.set()
        self._thread.join()

    def _stopped(self) -> bool:
        # Gives up the interpreter between fights, so that the window never waits for it.
        sleep(0)
        return self._stop.is_set()

    def _play(self, simulation: Simulation) -> None:
        try:
            for forecast in forecasts(simulation, Random(), self.fights, self._stopped):
                self.latest = forecast
        except Exception as error:
            self.failure = error
