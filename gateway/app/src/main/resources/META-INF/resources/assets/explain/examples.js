// The gallery, from one product to an attention block.
export const EXAMPLES = [
  { title: "Product", expression: "x*y", inputs: "x = 3\ny = 4" },
  { title: "Used twice", expression: "x*x", inputs: "x = 3" },
  { title: "Two paths", expression: "(x*x)*y + (y+2)", inputs: "x = 3\ny = 4", opening: true },
  { title: "Shared step", expression: "(x+y)*(x+y)", inputs: "x = 3\ny = 4" },
  { title: "Neuron", expression: "a = sigmoid(w*x + b)\nL = (a - y)^2", inputs: "w = 0.5, b = -1\nx = 3, y = 1" },
  {
    title: "Gradient descent",
    expression: "L = (w*x - y)^2",
    inputs: "w = 1\nx = 2, y = 6",
    wrt: "w",
    learningRate: "0.1",
  },
  { title: "Matrix × vector", expression: "W @ x", inputs: "W = [[0.1, 0.2], [0.5, 0.6], [-0.3, 0.4]]\nx = [1, 2]" },
  {
    title: "Softmax",
    expression: "softmax(W @ x + b)[1]",
    inputs: "W = [[0.1, 0.2], [0.5, 0.6], [-0.3, 0.4]]\nx = [1, 2], b = [0, -0.1, 0.2]",
  },
  {
    title: "Two-layer loss",
    expression: "h = tanh(W @ x + b)\np = softmax(V @ h)\nloss = -log(p[1]) + 0.01 * sum(W * W)",
    inputs: "W = [[0.1, 0.2], [0.5, 0.6], [-0.3, 0.4]]\nV = [[0.3, -0.2, 0.1], [0.7, 0.4, -0.5]]\nx = [1, 2], b = [0, -0.1, 0.2]",
  },
  {
    title: "Convolution",
    expression: "sum(relu(conv2d(X, K)))",
    inputs: "X = [[1, 2, 0], [0, 1, 3], [2, 1, 0]]\nK = [[1, -1], [0, 1]]",
  },
  {
    title: "Attention",
    expression: "Q = X @ Wq; K = X @ Wk; V = X @ Wv\nA = softmax(Q @ K.T / sqrt(2), axis=-1)\nloss = mse(A @ V, Y)",
    inputs:
      "X = [[1,0], [0,1], [1,1]], Y = [[1,0], [0,1], [1,1]]\nWq = [[1, 0.5], [0, 1]], Wk = [[0.5, 0], [1, -1]]\nWv = [[1, 2], [0, 1]]",
    wrt: "Wq, Wk, Wv",
    precision: "3",
  },
];
