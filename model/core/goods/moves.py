"""Gaining, using, handing over and sharing. Each gives one change, with its line for the log."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from random import Random

from panfire.model.core.change import Change
from panfire.model.core.edit import Edit
from panfire.model.core.errors import BadInput, NotAllowed
from panfire.model.core.goods.holders import LOOT, STASH, Holder, holder
from panfire.model.core.goods.kit import AnyKit
from panfire.model.core.goods.lines import as_stack, hoard_in
from panfire.model.core.goods.money import NOTHING, Currency, figure, money_line
from panfire.model.core.goods.thing import Thing, stack_for, stacked, with_changed
from panfire.model.core.log import LogLine, dim, line, strong, warning
from panfire.model.core.records import moved, replaced, without
from panfire.model.core.words import listed
from panfire.model.core.world import World


def settled(world: World, label: str, told: Sequence[LogLine], *holders: Holder) -> Change:
    """Writes these holders as they now are, and warns of whoever that overloads."""
    edit, warnings = Edit(world), []
    for after in holders:
        was, now = holder(world, after.kit, after.id).load(world), after.load(world)
        if was and now and now.excess > was.excess:
            warnings.append(line(warning(f"{after.label} is overloaded.")))
        edit.put(after.record)
    if told:
        edit.log(*told, *warnings)
    return edit.change(label)


def _handed(world: World, giver: Holder, taker: Holder, what: str) -> Change:
    if giver.id == taker.id:
        raise NotAllowed(f"{giver.subject} has that already.")
    if giver.character and taker.character:
        told = line(strong(giver.label), f" hands {what} to ", strong(taker.label), ".")
    elif giver.character:
        told = line(strong(giver.label), f" puts {what} in {taker.label}.")
    elif taker.character:
        told = line(strong(taker.label), f" takes {what} from {giver.label}.")
    else:
        told = line(strong(taker.subject), f" gets {what} from {giver.label}.")
    return settled(world, f"Hand over {what}", [told], giver, taker)


def taken(giver: Holder, index: int, count: int | None = None) -> tuple[Holder, Thing]:
    """Without so many of a stack, or without all of it; and those."""
    thing = giver.thing(index)
    if count is None or count == thing.count:
        return giver.with_things(without(giver.things, index)), thing
    if not 0 < count < thing.count:
        raise BadInput(f"{giver.subject} has {thing.count:,} of “{thing.title[:60]}”, so {count:,} cannot be taken.")
    part, rest = thing.parted(count)
    return giver.with_things(replaced(giver.things, index, rest)), part


def hand_thing(world: World, giver: Holder, index: int, taker: Holder, count: int | None = None) -> Change:
    giver, thing = taken(giver, index, count)
    return _handed(world, giver, taker.receiving(thing), thing.tally)


def paying(world: World, payer: Holder, money: Decimal, verb: str = "spend") -> Holder:
    if money > payer.money:
        has = world.one(Currency).text(payer.money)
        raise NotAllowed(f"{payer.subject} has {has}, and cannot {verb} {figure(money)}.")
    return payer.with_money(payer.money - money)


def hand_money(world: World, giver: Holder, money: Decimal, taker: Holder) -> Change:
    if money <= 0:
        raise BadInput("Type how much to hand over.")
    giver = paying(world, giver, money, "hand over")
    return _handed(world, giver, taker.with_money(taker.money + money), world.one(Currency).text(money))


def _share_of(money: Decimal, among: int) -> Decimal:
    """In whole coins."""
    return money // among if among else NOTHING


def share_out(world: World, kit: AnyKit, ids: Sequence[str], money: Decimal | None = None) -> Change:
    """Equal shares of the stash's money, or of so much of it. What will not divide stays there."""
    stash, currency = holder(world, kit, STASH), world.one(Currency)
    takers = [holder(world, kit, id) for id in dict.fromkeys(ids) if id not in (STASH, LOOT)]
    money = stash.money if money is None else money
    paying(world, stash, money, "share out")
    if not takers:
        raise NotAllowed("Choose who gets a share.")
    if (share := _share_of(money, len(takers))) <= 0:
        raise NotAllowed(f"{currency.text(money)} will not make a whole one each.")
    stash = stash.with_money(stash.money - share * len(takers))
    told = [
        line(strong("Shared out"), f": {currency.text(share)} each to {listed(one.label for one in takers)}."),
        line(dim(f"The stash keeps {currency.text(stash.money)}.")) if stash.money else (),
    ]
    paid = (one.with_money(one.money + share) for one in takers)
    return settled(world, f"Share out {currency.label}", told, stash, *paid)


def set_money(world: World, owner: Holder, money: Decimal, was: Decimal | None = None) -> Change:
    """`was` is the purse as a run of clicks found it, so that the run is one line of the log."""
    currency, gain = world.one(Currency), money - (owner.money if was is None else was)
    after = paying(world, owner, owner.money - money) if money < 0 else owner.with_money(money)
    words = f" {'gains' if gain > 0 else 'spends'} {currency.text(abs(gain))}, and has {figure(money)}."
    told = [line(strong(owner.subject), words)] if gain else []
    return replace(settled(world, f"{owner.title}: {currency.label}", told, after), retells=True)


def receive(
    world: World, taker: Holder, things: Sequence[Thing], money: Decimal = NOTHING, working: str = ""
) -> Change:
    """What comes from outside the party: a find, or a typed line."""
    after = taker.with_money(taker.money + money)
    for thing in things:
        after = after.receiving(thing)
    what = listed([*([world.one(Currency).text(money)] if money else []), *(thing.tally for thing in things)])
    told = [line(strong(taker.subject), f" gains {what or 'nothing'}."), line(dim(working)) if working else ()]
    return settled(world, f"{taker.title}: {'new thing' if things else world.one(Currency).label}", told, after)


def add_line(world: World, taker: Holder, text: str, rng: Random) -> Change:
    """A typed thing, a hoard, or money, which a minus spends."""
    if parts := hoard_in(text, world.one(Currency)):
        return _add_hoard(world, taker, parts, rng)
    found = money_line(text, world.one(Currency), rng)
    if found is None:
        return receive(world, taker, [taker.kit.read(world, text)])
    if found.value < 0:
        return set_money(world, taker, taker.money + found.value)
    return receive(world, taker, [], found.value, found.working)


def _add_hoard(world: World, taker: Holder, parts: Sequence[str], rng: Random) -> Change:
    things, money, workings = [], NOTHING, []
    for part in parts:
        if (found := money_line(part, world.one(Currency), rng)) is None:
            things.append(taker.kit.read(world, part[:1].upper() + part[1:]))
        elif found.value < 0:
            raise BadInput(f"Spend “{part[:40]}” on a line of its own.")
        else:
            money += found.value
            workings.append(found.working)
    return receive(world, taker, things, money, " ".join(filter(None, workings)))


def recount(world: World, owner: Holder, index: int, count: int, was: int | None = None) -> Change:
    """Using some, or gaining some. `was` is as for `set_money`."""
    thing = as_stack(owner.thing(index))
    gain = count - (thing.count if was is None else was)
    changed = thing.with_count(count)
    if not thing.is_counted and not count:
        words = f" uses up {thing.title}."
    else:
        words = f" {'gains' if gain > 0 else 'uses'} {thing.title} × {abs(gain):,}, and has {count or 'none'}."
    after = owner.with_things(with_changed(owner.things, index, changed))
    told = [line(strong(owner.subject), words)] if gain else []
    return replace(settled(world, f"{owner.title}: {thing.title}", told, after), retells=True)


def drop(world: World, owner: Holder, index: int) -> Change:
    after, thing = taken(owner, index)
    return settled(world, f"Remove {thing.title}", [line(strong(owner.subject), f" loses {thing.tally}.")], after)


def sell(world: World, owner: Holder, index: int, count: int | None = None) -> Change:
    after, thing = taken(owner, index, count)
    if thing.value is None:
        raise NotAllowed(f"{thing.title} has no price.")
    told = line(strong(owner.subject), f" sells {thing.tally} for {world.one(Currency).text(thing.value)}.")
    return settled(world, f"Sell {thing.title}", [told], after.with_money(after.money + thing.value))


def split(world: World, owner: Holder, index: int, count: int) -> Change:
    """So many of a stack become one of their own, just after it."""
    if count == owner.thing(index).count:
        raise BadInput("Split off fewer than all of them.")
    after, part = taken(owner, index, count)
    things = (*after.things[: index + 1], part.stowed(), *after.things[index + 1 :])
    return settled(world, f"Split {part.title}", [], after.with_things(things))


def like_stack(owner: Holder, index: int) -> int | None:
    """Another of the holder's stacks that this one could join."""
    at = stack_for(without(owner.things, index), owner.thing(index))
    return None if at is None else at + (at >= index)


def restack(world: World, owner: Holder, index: int) -> Change:
    thing = owner.thing(index)
    return settled(world, f"Stack {thing.title}", [], owner.with_things(stacked(without(owner.things, index), thing)))


def revise(world: World, owner: Holder, index: int, thing: Thing) -> Change:
    """Another name, price or description."""
    return settled(world, f"Edit {thing.title}", [], owner.with_things(replaced(owner.things, index, thing)))


def reorder(world: World, owner: Holder, index: int, to: int) -> Change:
    thing = owner.thing(index)
    return settled(world, f"Move {thing.title}", [], owner.with_things(moved(owner.things, index, to)))
