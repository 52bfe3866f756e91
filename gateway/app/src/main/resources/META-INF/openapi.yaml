# The stateless calls. Other calls describe themselves with annotations, and may refer to these components.
# DocumentSchemas adds each document kind's JSON Schema, as Computation, Training and so on.
openapi: 3.1.0
info:
  title: Stepgrad
  version: "1"
  description: Backpropagation, step by step. An engine emits a document of steps, and renderers print it.
paths:
  /api/v1/explain:
    post:
      tags: [Explain]
      operationId: explain
      summary: Explain an expression, as a document
      requestBody: {$ref: "#/components/requestBodies/Explain"}
      responses:
        "200":
          description: A computation document. Equal requests give equal bytes.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Computation"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/explain/{renderer}:
    parameters:
      - $ref: "#/components/parameters/renderer"
      - $ref: "#/components/parameters/notation"
      - $ref: "#/components/parameters/options"
    post:
      tags: [Explain]
      operationId: explainAs
      summary: Explain an expression, and render it
      requestBody: {$ref: "#/components/requestBodies/Explain"}
      responses:
        "200": {$ref: "#/components/responses/Rendering"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      tags: [Explain]
      operationId: explainByLink
      summary: The same, for images, frames and links
      parameters:
        - {name: expression, in: query, required: true, schema: {type: string}, example: (x*x)*y + (y+2)}
        - {name: inputs, in: query, description: Text or JSON., schema: {type: string}, example: "x=3, y=4"}
        - {name: mode, in: query, schema: {type: string, enum: [forward_backward, forward]}}
        - {name: wrt, in: query, description: Names separated by commas., schema: {type: string}}
        - {name: seed, in: query, schema: {type: string}}
        - {name: learningRate, in: query, schema: {type: number}}
        - {name: check, in: query, schema: {type: boolean}}
      responses:
        "200": {$ref: "#/components/responses/Rendering"}
        "304": {description: The ETag in If-None-Match is still right.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/train:
    post:
      tags: [Train]
      operationId: train
      summary: Train a model, and return its captured steps as a document
      requestBody: {$ref: "#/components/requestBodies/Train"}
      responses:
        "200":
          description: A training document. If the run diverged, it says so and holds the earlier frames.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Training"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/train/{renderer}:
    post:
      tags: [Train]
      operationId: trainAs
      summary: Train a model, and render its report
      parameters:
        - $ref: "#/components/parameters/renderer"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/options"
      requestBody: {$ref: "#/components/requestBodies/Train"}
      responses:
        "200": {$ref: "#/components/responses/Rendering"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/train/steps/{step}:
    post:
      tags: [Train]
      operationId: trainStep
      summary: Train up to a step, and return the request that explains it
      parameters:
        - {name: step, in: path, required: true, schema: {type: integer, minimum: 0}, example: 2}
      requestBody: {$ref: "#/components/requestBodies/Train"}
      responses:
        "200":
          description: A body for /explain, with that step's batch and weights as its inputs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExplainRequest"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/render/{renderer}:
    post:
      tags: [Explain]
      operationId: render
      summary: Render a stored document
      parameters:
        - $ref: "#/components/parameters/renderer"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/options"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Document"}
            example:
              schemaVersion: "1.0"
              kind: computation
              mode: forward
              output: x
              quantities: [{id: x, role: input, value: 3}]
              steps: [{type: output, title: Output, quantity: x}]
              notes: []
              operators: []
      responses:
        "200": {$ref: "#/components/responses/Rendering"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/renderers:
    get:
      tags: [Catalog]
      operationId: listRenderers
      summary: List the renderers, plugins included
      responses:
        "200":
          description: Every renderer, in order of id.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Renderer"}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/operations:
    get:
      tags: [Catalog]
      operationId: listOperations
      summary: List the operations of the expression language
      responses:
        "200":
          description: Every operation, with an example and its rules.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Operation"}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/schemas/{kind}:
    get:
      tags: [Catalog]
      operationId: getSchema
      summary: Get the JSON Schema of a document kind
      parameters:
        - {name: kind, in: path, required: true, schema: {type: string}, example: computation}
      responses:
        "200":
          description: A JSON Schema, draft 2020-12.
          content:
            application/schema+json:
              schema: {type: object}
        default: {$ref: "#/components/responses/Problem"}
security:
  - {}
  - token: []
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: An API key, or an access token of the sign-in provider. A server with local access needs none.
  parameters:
    renderer:
      {name: renderer, in: path, required: true, description: An id from /renderers., schema: {type: string}, example: text}
    notation:
      {name: notation, in: query, schema: {type: string, enum: [mathbook, code], default: mathbook}}
    options:
      name: options
      in: query
      description: The renderer's other options, as /renderers lists them. Each is a query parameter of its own.
      style: form
      explode: true
      schema: {type: object, additionalProperties: {type: string}}
      example: {}
  requestBodies:
    Train:
      required: true
      content:
        application/json:
          schema: {$ref: "#/components/schemas/TrainRequest"}
          examples:
            iris:
              value:
                expression: "h = tanh(X @ W1 + b1)\nloss = cross_entropy(h @ W2 + b2, t)"
                inputs: {X: {dataset: iris, field: features}, t: {dataset: iris, field: labels}}
                parameters: {W1: {shape: [4, 8]}, b1: {shape: [8]}, W2: {shape: [8, 3]}, b2: {shape: [3]}}
                optimizer: {name: sgd, learningRate: 0.05}
                steps: 200
                capture: {first: 1, every: 100}
    Explain:
      required: true
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ExplainRequest"}
          examples:
            scalars:
              value: {expression: (x*x)*y + (y+2), inputs: {x: 3, "y": 4}}
            tensors:
              value: {expression: "softmax(W @ x + b)[1]", inputs: "W=[1 2; 3 4], x=[0.5, -1], b=[0, 1]", wrt: [W, b]}
            homework:
              value:
                expression: "p = sigmoid(w*x + b)\nloss = (p - t)^2"
                inputs: {w: 0.5, x: 2, b: 0, t: 1}
                wrt: [w, b]
                learningRate: 0.1
                check: true
  responses:
    Rendering:
      description: The rendering, in the renderer's media type.
      content:
        "*/*":
          schema: {type: string}
    Problem:
      description: A refusal that names its cause. Statuses 429 and 503 come with Retry-After.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {title: Bad Request, status: 400, code: unknown_name, detail: z has no value., line: 1, column: 5, missing: [z]}
  schemas:
    Value:
      description: A number, nested arrays, or text such as "1/2" or "[1 2; 3 4]".
      anyOf:
        - type: number
        - type: string
        - {type: array, items: {$ref: "#/components/schemas/Value"}}
    ExplainRequest:
      type: object
      additionalProperties: false
      required: [expression]
      properties:
        expression: {type: string, description: "An expression, or statements of which the last is the output."}
        inputs:
          description: The values of the names, as an object or as text such as "x=3, y=4".
          anyOf:
            - {type: object, additionalProperties: {$ref: "#/components/schemas/Value"}}
            - type: string
        mode: {type: string, enum: [forward_backward, forward], default: forward_backward}
        wrt: {type: array, items: {type: string}, description: The inputs to differentiate. All by default.}
        seed: {$ref: "#/components/schemas/Value", description: The output's incoming adjoint.}
        learningRate: {type: number, description: Ends the document with one step of gradient descent.}
        check: {type: boolean, default: false, description: Puts central differences beside each gradient.}
    TrainRequest:
      type: object
      additionalProperties: false
      required: [expression, parameters, steps]
      properties:
        title: {type: string}
        expression: {type: string, description: "A program whose result is the loss, of one element."}
        inputs:
          anyOf:
            - type: string
            - type: object
              additionalProperties:
                anyOf:
                  - $ref: "#/components/schemas/Value"
                  - type: object
                    required: [dataset, field]
                    properties:
                      dataset: {type: string, description: "iris, digits, or a name from datasets."}
                      field: {type: string, enum: [features, labels, targets]}
                      columns: {type: array, items: {type: [string, integer]}}
                      standardize: {type: boolean, default: false}
        parameters:
          anyOf:
            - type: string
            - type: object
              additionalProperties:
                anyOf:
                  - $ref: "#/components/schemas/Value"
                  - type: object
                    required: [shape]
                    properties:
                      shape: {type: array, items: {type: integer, minimum: 1}}
                      init: {type: string, enum: [xavier, he, normal, uniform, zeros, ones]}
                      scale: {type: number, default: 1}
        datasets:
          type: object
          description: Tables of your own, by name. A column is named by its heading or by its number from 1.
          additionalProperties:
            type: object
            required: [csv]
            properties:
              csv: {type: string}
              label: {type: [string, integer], description: "The column to predict. Needed where the table does not show which it is."}
              features: {type: array, items: {type: [string, integer]}}
              header: {type: boolean}
              decimal: {type: string, enum: [".", ","]}
        optimizer:
          type: object
          properties:
            name: {type: string, enum: [sgd, momentum, adam], default: sgd}
            learningRate: {type: number, default: 0.001}
            momentum: {type: number}
            nesterov: {type: boolean}
            betas: {type: array, items: {type: number}, minItems: 2, maxItems: 2}
            epsilon: {type: number}
            weightDecay: {type: number}
        steps: {type: integer, minimum: 0}
        capture:
          type: object
          description: The first steps, each multiple of every, and the last step are captured.
          properties:
            first: {type: integer, minimum: 0, default: 3}
            every: {type: integer, minimum: 1}
        values: {type: boolean, default: false, description: Records raw arrays beside their statistics.}
        randomSeed: {type: integer, default: 0}
        batchSize: {type: integer, minimum: 1}
        batched: {type: array, items: {type: string}, description: The inputs that are cut into batches.}
        shuffle: {type: boolean, default: true}
    Problem:
      type: object
      required: [title, status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code: {type: string, description: What programs switch on.}
        detail: {type: string, description: "The cause, for a person."}
        line: {type: integer, description: Of the first mark.}
        column: {type: integer, description: Of the first mark.}
        marks:
          type: array
          items:
            type: object
            description: A labelled stretch of the request's text. The end is exclusive.
            properties:
              source: {type: string}
              line: {type: integer}
              column: {type: integer}
              endLine: {type: integer}
              endColumn: {type: integer}
              label: {type: string}
        fix: {type: string, description: Text to put in place of the first mark.}
        missing: {type: array, items: {type: string}, description: Every name that still needs a value.}
    Renderer:
      type: object
      required: [id, title, mediaType, fileExtension, kinds, majorVersions, options, version, bundled]
      properties:
        id: {type: string}
        title: {type: string}
        mediaType: {type: string}
        fileExtension: {type: string}
        kinds: {type: array, items: {type: string}, description: The document kinds that it prints.}
        majorVersions: {type: array, items: {type: integer}, description: The document versions that it reads.}
        options:
          type: array
          items:
            type: object
            required: [name, description, type, defaultValue, choices]
            properties:
              name: {type: string}
              description: {type: string}
              type: {type: string, enum: [flag, integer, choice, text]}
              defaultValue: {type: string}
              choices: {type: array, items: {type: string}}
              minimum: {type: integer}
              maximum: {type: integer}
        version: {type: string, description: Changes with the renderer's code.}
        bundled: {type: boolean, description: False for a plugin.}
        quick: {type: boolean, description: Whether a small document takes well under a millisecond.}
    Operation:
      type: object
      properties:
        name: {type: string}
        family: {type: string}
        usage: {type: string}
        summary: {type: string}
        convention: {type: string, description: What happens at kinks and ties.}
        example: {type: string}
        exampleInputs: {type: string}
        forward: {type: string}
        rules: {type: array, items: {type: string}, description: The backward rule for each operand of the example.}
