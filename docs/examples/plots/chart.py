"""One kind of SVG chart: a dot and a bar to a row. Its text takes the colour of the page's."""

from html import escape

WIDTH, LEFT, RIGHT = 640, 200, 490
TOP, ROW = 36, 24
GREEN = "#2e9e63"


def chart(title, rows, ticks, *, figure, tick=None, par=None):
    """Draw rows of (label, value, low, high), on an axis from the first tick to the last.

    `figure` and `tick` write a number, and a dashed line marks `par`.
    """

    def x(value):
        value = min(max(value, ticks[0]), ticks[-1])  # a rough run's long bars end at the edge
        return round(LEFT + (RIGHT - LEFT) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    def text(left, top, words, style=""):
        return f'<text x="{left}" y="{top}"{style}>{escape(words)}</text>'

    def rule(value, style):
        return f'<path d="M{x(value)} {TOP - 4}V{bottom}" stroke="currentColor" {style}/>'

    bottom = TOP + ROW * len(rows)
    parts, spoken = [text(0, 16, title, ' font-weight="bold"')], []
    for value in ticks:
        parts.append(rule(value, 'stroke-opacity="0.15"'))
        parts.append(text(x(value), bottom + 18, (tick or figure)(value), ' text-anchor="middle"'))
    if par is not None:
        parts.append(rule(par, 'stroke-dasharray="4 3" stroke-opacity="0.7"'))
    for number, (label, value, low, high) in enumerate(rows):
        y = TOP + ROW * number + ROW // 2
        figures = f"{figure(value)} ({figure(low).rstrip('%')}–{figure(high).rstrip('%')})"
        spoken.append(f"{label}: {figures}")
        parts += [
            text(LEFT - 12, y + 5, label, ' text-anchor="end"'),
            f'<path d="M{x(low)} {y}H{x(high)}" stroke="{GREEN}" stroke-width="3"/>',
            f'<circle cx="{x(value)}" cy="{y}" r="4.5" fill="{GREEN}"/>',
            text(RIGHT + 14, y + 5, figures),
        ]
    description = escape(f"{title}. {'; '.join(spoken)}.")
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 28}" role="img" '
        f'aria-label="{description}" style="width:100%;max-width:{WIDTH}px;margin:0.5em 0" '
        'font-size="14" fill="currentColor">'
    )
    return "\n".join([opening, *parts, "</svg>", ""])
