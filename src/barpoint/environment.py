"""Backgammon as a PettingZoo environment. It needs the `pettingzoo` extra."""

import random
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from barpoint.formats import draw
from barpoint.rules import (
    BAR,
    Beaver,
    Color,
    Crawford,
    Double,
    Drop,
    Game,
    Match,
    PartialPlay,
    Raccoon,
    Rules,
    SetupError,
    Take,
    Throw,
)
from barpoint.rules.options import STANDARD_RULES
from barpoint.rules.scoring import MAX_CUBE

__all__ = ["BackgammonEnv", "env"]

# Action 6 * (source - 1) + (die - 1) is a step, and these follow.
_STEPS = 6 * BAR
_CALLS = (Throw(), Double(), Take(), Drop(), Beaver(), Raccoon())
_FEATURES = 2 * (BAR + 1) + 6 + 8

Observation = dict[str, NDArray[Any]]


def env(
    length: int | None = 1, rules: Rules = STANDARD_RULES, render_mode: str | None = None
) -> AECEnv:
    """An episode is a match to `length`, or with None one game for money."""
    return OrderEnforcingWrapper(BackgammonEnv(length, rules, render_mode))


class BackgammonEnv(AECEnv):  # type: ignore[misc]
    """docs/programming.md gives the actions, observations and rewards."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "barpoint_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, length: int | None = 1, rules: Rules = STANDARD_RULES, render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise SetupError(f"The render mode is 'ansi', 'human' or None, not {render_mode!r}.")
        self.render_mode = render_mode
        self.possible_agents = [color.value for color in Color]
        self._start = self._match = Match(length, rules)
        self.game: Game = self._start.new_game()
        """As it stood before the steps of the play in hand."""
        self._partial: PartialPlay | None = None
        self._dice = random.Random()
        actions = _STEPS + len(_CALLS)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, max(MAX_CUBE, length or 0), (_FEATURES,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._dice.seed(int(seed))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._match, self.game, self._partial = self._start, self._start.new_game(), None
        self._go_to_a_decision()

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action not in self._legal():
            raise SetupError(
                f"Action {action!r} is not in the mask: the legal ones are {self._legal()}."
            )
        assert action is not None
        if self._partial:
            source, die = divmod(int(action), 6)
            self._partial = self._partial.step(source + 1, die + 1)
        else:
            self.game = self.game.apply(_CALLS[action - _STEPS], self._dice)
        self._go_to_a_decision()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        game, color = self._as_it_stands(), Color(agent)
        position, dice = game.position_for(color), self._partial.dice_left if self._partial else ()
        away = [
            game.length - game.score[side] if game.length else 0 for side in (color, color.opponent)
        ]
        features = [
            *position.mover,
            *position.opponent,
            *map(dice.count, range(1, 7)),
            game.turn is color,
            game.cube.value,
            game.cube.owner is color,
            game.cube.owner is color.opponent,
            game.cube_offers,
            *away,
            game.crawford is Crawford.DURING,
        ]
        mask = np.zeros(_STEPS + len(_CALLS), np.int8)
        if game.actor is color:
            mask[self._legal()] = 1
        return {"observation": np.array(features, np.float32), "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(draw(self._as_it_stands()))
        return draw(self._as_it_stands()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass

    def _as_it_stands(self) -> Game:
        return replace(self.game, position=self._partial.board) if self._partial else self.game

    def _legal(self) -> list[int]:
        if self._partial:
            return [6 * (step.source - 1) + step.die - 1 for step in self._partial.next_steps]
        return [_STEPS + _CALLS.index(call) for call in self.game.legal_actions()]

    def _go_to_a_decision(self) -> None:
        """Throw the dice where nobody can double, pass a blocked turn, and start the next game."""
        while True:
            game = self.game
            if game.result:
                self._match = self._match.record(game)
                if self._match.is_over or game.length is None:
                    self._end(game.result.winner, 1 if game.length else game.result.points)
                    return
                self.game = self._match.new_game()
            elif game.dice:
                self._partial = self._partial or PartialPlay(game.position, game.dice)
                if not self._partial.is_complete:
                    break
                self.game, self._partial = game.play(self._partial.finish()), None
            elif game.legal_actions() == (Throw(),):
                self.game = game.apply(Throw(), self._dice)
            else:
                break
        self.agent_selection = str(game.actor)

    def _end(self, winner: Color, reward: int) -> None:
        self.rewards = {winner.value: float(reward), winner.opponent.value: -float(reward)}
        self.terminations = dict.fromkeys(self.agents, True)
