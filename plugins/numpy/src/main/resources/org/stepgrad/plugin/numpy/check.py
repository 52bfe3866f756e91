def secant(function, name, index, below, above):
    """The output's slope, weighted by the seed, between two values of one element of an input."""
    heights = []
    for value in (below, above):
        moved = INPUTS[name].copy()
        moved[index] = value
        heights.append(np.sum(SEED * function({**INPUTS, name: moved})[0]))
    return (heights[1] - heights[0]) / (above - below)


def check(function, most_elements=200):
    """Prints each gradient with its verdict from central differences, and returns whether none is wrong."""
    output, gradients = function(INPUTS)
    print("output =", output)
    size = np.sum(np.abs(SEED * output))
    agreed = True
    for name, gradient in gradients.items():
        indices = list(np.ndindex(INPUTS[name].shape))
        sample = indices[:: math.ceil(len(indices) / most_elements)]
        wrong = kinks = 0
        for index in sample:
            value, claimed = INPUTS[name][index], np.asarray(gradient)[index]
            step = 1e-6 * max(abs(value), 1e-2)
            left = secant(function, name, index, value - step, value)
            right = secant(function, name, index, value, value + step)
            # The second term is the rounding error of a difference of two outputs.
            tolerance = 1e-5 * max(abs(claimed), 1e-2) + 1e-14 * size / step
            if not abs(left - right) <= 100 * tolerance < math.inf:
                kinks += 1
            elif not abs((left + right) / 2 - claimed) <= tolerance + abs(left - right):
                wrong += 1
        verdict = f"{len(sample) - wrong - kinks} of {len(sample)} elements agree with finite differences"
        verdict += f"; {kinks} not differentiable here" if kinks else ""
        verdict += f"; {wrong} WRONG" if wrong else ""
        print(f"gradient of {name} =", gradient, f"({verdict})")
        agreed = agreed and not wrong
    return agreed
