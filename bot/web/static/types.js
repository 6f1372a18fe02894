// What the server and the page say to each other. Only the type checker reads this file.
// A square is its place in reading order: on a 10×10 board, A1 is 0 and B2 is 11.

/**
 * @typedef {{do: string, [field: string]: unknown}} Command
 *
 * @typedef {object} Button
 * @property {string} label
 * @property {Command} command
 * @property {boolean} is_main
 * @property {string} ask A question to put before sending the command, or "".
 *
 * @typedef {object} Rules
 * @property {number} size
 * @property {boolean} touching Whether ships may touch.
 * @property {boolean} salvo
 * @property {string[]} letters The columns' letters.
 * @property {{name: string, length: number, sprite: string}[]} kinds The fleet, longest first.
 *
 * @typedef {object} Ship
 * @property {number} kind Its place in `Rules.kinds`.
 * @property {number} start Its top or left square.
 * @property {boolean} across
 *
 * @typedef {[square: number, outcome: number]} Shot 0 is a miss, 1 a hit and 2 a sinking.
 *
 * @typedef {object} Waters One side's grid.
 * @property {string} name For screen readers, such as "Enemy waters".
 * @property {string} caption
 * @property {string | null} face The level whose portrait goes with it, if the computer plays it.
 * @property {Ship[]} ships Only those that this member may see.
 * @property {Shot[]} shots The shots fired at it, oldest first.
 * @property {[fired: number, squares: number[]][]} crossed_off The squares where no ship can be,
 *   once so many shots have been fired.
 * @property {{rows: number[], columns: number[]} | null} counts Sonar's ship squares in each line.
 *
 * @typedef {object} Heat
 * @property {number[]} chances Each square's chance of holding a ship, from 0 to 1. It is empty
 *   for Sonar's hint, which tells of only one square.
 * @property {number[]} best
 * @property {number} [chosen] The square that the member chose.
 *
 * @typedef {object} Clock
 * @property {number} seconds
 * @property {number} rate 1 if it counts up, -1 for a countdown, and 0 if stopped.
 * @property {string} [label] What it counts down to. With one, it goes in a game's ending.
 *
 * @typedef {object} Heading What every scene has.
 * @property {string} subject What to open to see it again, such as "g12".
 * @property {string} title
 * @property {string} details
 * @property {Clock | null} [clock]
 */

/**
 * @typedef {object} GameFields
 * @property {"game"} type
 * @property {number} id
 * @property {Rules} rules
 * @property {number} own The side, 0 or 1, whose fleet is shown as the member's.
 * @property {boolean} is_watching
 * @property {boolean} has_crew Whether other members fire for the same side, as in a raid.
 * @property {boolean} is_ahead Whether the last of `gunners` are shots that the member fired ahead.
 * @property {string[]} remarks The set phrases that players have sent.
 * @property {boolean} is_hunt Whether nobody fires back.
 * @property {[Waters, Waters]} waters By the side whose fleet lies there.
 * @property {number[]} gunners The side that fired each shot of the game, in order.
 * @property {"place" | "fire" | "wait" | "over"} step What the member has to do.
 * @property {number | null} turn
 * @property {number} due The shots to be fired together this turn.
 * @property {number[]} picks The squares picked so far for a salvo.
 * @property {number} draft How many times the fleet has been edited.
 * @property {string} prompt
 * @property {boolean} [is_lesson] Whether the prompt teaches the rules, and so needs more room.
 * @property {string[]} result A headline, and then the lines under it.
 * @property {Record<string, string>} [tally] The member's figures, by label.
 * @property {boolean | null} is_won
 * @property {Button[]} buttons
 * @property {string | null} next The subject of the member's next game, once there is one.
 * @typedef {Heading & GameFields} Game
 */

/**
 * @typedef {object} ReviewFields
 * @property {"review"} type
 * @property {Rules} rules
 * @property {Waters} waters
 * @property {{known: number, heat: Heat, title: string, text: string, accuracy: number}[]} steps
 *   One for each shot. `known` is how many shots had been answered when it was chosen.
 * @property {{heading: string, text: string, step: number | null}[]} highlights What it opens with.
 * @property {Command} summary Asks for the lines that go under the full review.
 * @property {Button[]} buttons
 * @typedef {Heading & ReviewFields} Review
 */

/**
 * @typedef {object} TrainingFields
 * @property {"training"} type
 * @property {Rules} rules
 * @property {Waters} waters
 * @property {number} number
 * @property {string} runs The right answers in a row, in words.
 * @property {string} prompt
 * @property {Heat | null} heat The answer, once the member has given theirs.
 * @property {string} reason
 * @property {Button[]} buttons
 * @typedef {Heading & TrainingFields} Training
 */

/**
 * The parts of a sheet. `bot/web/sheets.py` describes them.
 * @typedef {{about: string, state: string, is_due: boolean, is_done: boolean, icon: string}} Facts
 * @typedef {Button & Facts} Row
 * @typedef {Record<"icon" | "reason" | "title" | "details", string>} Titles
 * @typedef {Titles & {lines: string[], buttons: Button[], is_pinned: boolean}} Hero
 * @typedef {Record<"name" | "place" | "figure" | "details", string>} Cells
 * @typedef {Cells & {is_own: boolean, offers: Button[], opens: Button | null}} TableRow
 * @typedef {string | number | boolean} Value
 * @typedef {{value: Value, label: string, about: string, icon: string}} Option
 * @typedef {{name: string, label: string, about: string, value: Value, sends: Button | null}} Field
 * @typedef {Field & {options: Option[], style: string}} Choice
 * @typedef {{date: number, rule_set: string, shots: number | null}} DayResult
 * @typedef {Button & DayResult & Record<"is_ranked" | "made_par" | "is_open", boolean>} CalendarDay
 * @typedef {object} Calendar
 * @property {string[]} weekdays
 * @property {number} first_weekday Monday is 0.
 * @property {CalendarDay[]} days
 * @property {Record<string, string>} key What each colour means, by its class.
 */

/**
 * @typedef {{kind: string} & Record<string, any>} Part
 * @typedef {{heading: string, parts: Part[], is_aside: boolean}} Section
 *
 * @typedef {object} SheetFields The home, and every other screen that shows no grid.
 * @property {"sheet"} type
 * @property {Section[]} sections
 * @property {boolean} [is_due] Whether it lists a game that is waiting for the member.
 * @property {string | null} next The subject of the member's own game, in an event.
 * @typedef {Heading & SheetFields} Sheet
 *
 * @typedef {{subject: string, title: string, state: string}} Entry A game that is waiting.
 */

/**
 * @typedef {object} Welcome The first message on every socket.
 * @property {"welcome"} type
 * @property {string} build
 * @property {boolean} is_signed_in
 * @property {boolean} is_other_member Whether someone else has signed in since this tab did.
 * @property {string} ticket
 * @property {string} language
 * @property {Record<string, string>} words
 *
 * @typedef {{type: "hint", seen: number, heat: Heat, text: string, cost: string}} Hint
 * @typedef {{type: "summary", lines: string[]}} Summary
 * @typedef {{type: "note", lines: string[], buttons: Button[], link: string | null}} Note
 * @typedef {{type: "refusal" | "goodbye" | "toast", text: string}} Refusal
 * @typedef {{type: "waiting", games: Entry[], is_news: boolean}} Waiting Other games to play.
 * @typedef {{type: "launch", opens: string, ticket: string}} Launch Open board, for this Activity.
 * @typedef {{type: "language", code: string | null}} Language The member has chosen another.
 * @typedef {{type: "file", name: string, content: string}} Download Its content is in base 64.
 * @typedef {Game | Review | Training | Sheet} Scene
 * @typedef {Scene | Welcome | Hint | Summary | Note | Refusal | Waiting | Launch | Language | Download | {type: "pong" | "replay"}} Content
 * @typedef {Content & {is_answer?: boolean, was_ignored?: boolean}} Message A command is ignored if
 *   it was chosen from a scene that is out of date.
 */

/**
 * @typedef {object} Screen What fills the page below its bar.
 * @property {HTMLElement} root
 * @property {(scene: any) => void} show Takes each new scene of the kind that it was made for.
 * @property {() => void} focus
 * @property {(key: string) => boolean} [press] Returns whether it used the key.
 * @property {(hint: Hint) => void} [hint]
 * @property {() => void} [replay]
 * @property {() => void} [leave]
 */

export {};
