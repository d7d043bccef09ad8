"""The yardstick for launching: import sqlmodel, run one query, and show an empty window."""

import os

from sqlmodel import Session, create_engine, select

with Session(create_engine("sqlite://")) as session:
    session.exec(select(1)).one()

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


def leave():
    print("painted", flush=True)
    os._exit(0)


class Window(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, leave)


application = QApplication([])
window = Window()
window.show()
application.exec()
