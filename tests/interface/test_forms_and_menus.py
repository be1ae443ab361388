"""As real clients treat them."""

from datetime import timedelta

import pytest

from bot.ui import Card, rendering, text
from engine.store import drafts
from tests.loopback import walk
from tests.support.moves import spend
from tests.support.sheets import sheet

pytestmark = pytest.mark.one_database


async def test_a_forms_id_changes_with_its_contents_and_only_then(table):
    first, again = await table.bob("character edit"), await table.bob("character edit")
    await table.gm.imports(sheet("Bo Reyes", "Biotech 5"), player=table.bob)
    changed = await table.bob("character edit")
    assert first.result.modal["custom_id"] == again.result.modal["custom_id"] != changed.result.modal["custom_id"]


async def test_short_choices_are_radio_groups_and_checkboxes_and_long_ones_selects(table):
    me = await table.alice("twists")
    assert (await table.alice.click(me, "Theme")).fields["level"]["type"] == 21
    assert (await table.alice.click(me, "Immunity")).fields["through"]["type"] == 3
    assert (await table.gm.click(await table.gm.more(), "Gift")).fields["character"]["type"] == 22


async def test_a_menu_is_edited_after_a_choice_so_that_it_can_be_chosen_again(table):
    await table.alice.does("conflict", against="Guard 3 2 4")
    board = await table.gm("status")
    picker, more = await table.gm.click(board, "Theme"), await table.gm.click(board, "More")
    for seen, menu, option in ((picker, "For whom", "Ada"), (more, "Call up", "Guard")):
        stored = table.env.backend.get_message(table.channel.id, seen.message.id)
        assert stored.edited_timestamp is None
        await table.gm.choose(seen, menu, option)
        assert stored.edited_timestamp is not None


async def test_a_refused_form_is_a_draft_of_its_authors_that_expires(table):
    refusal = await table.alice.fill(await table.alice("twists"), "Theme", description="My long tale", level="Critical")
    fix = refusal.button("Fix")
    assert "My long tale" not in str(refusal.message.components)
    assert (await table.alice.click_old(fix)).fields["description"]["value"] == "My long tale"
    assert not (await table.gm.click_old(fix)).fields["description"].get("value")
    table.env.backend.advance_clock((drafts.KEPT_FOR + timedelta(seconds=1)).total_seconds())
    assert not (await table.alice.click_old(fix)).fields["description"].get("value")


async def test_our_command_names_are_tappable_and_a_users_are_text(table):
    receipt = await spend(table.alice, "major", "Try `/undo`")
    assert "</undo:" not in receipt.raw
    poor = await table.alice("theme", theme="Wonder", description="x", level="major")
    assert f"</take-complication:{table.env.bot.command_ids['take-complication']}>" in poor.raw
    assert (receipt.message.embeds, poor.message.embeds) == ([], [])


def test_no_text_has_more_markdown_nodes_than_a_client_draws():
    lines = [f"> ⚔️ **{number}** *a*" for number in range(150)]
    assert text.nodes(lines[0]) >= 4
    pages = text.pages(lines, text.ROOM)
    assert (len(pages) > 3, [line for page in pages for line in page]) == (True, lines)
    view = rendering.message(Card(lines), {})["view"]
    texts = [part["content"] for part in walk(view.to_components()) if part["type"] == 10]
    assert "\n".join(texts).splitlines() == lines
    assert max(content.count("\n") + 1 for content in texts) * 4 < 200
