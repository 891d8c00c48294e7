# Generated from the code by `make openapi`.
openapi: 3.1.0
info:
  title: Meldhall
  version: 0.4.0
  description: Tournaments, ratings and renege audits for partnership pinochle.
paths:
  /health:
    get:
      operationId: health
      tags:
      - server
      summary: Whether the server is alive.
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /ready:
    get:
      operationId: ready
      tags:
      - server
      summary: Whether the server can reach its database, and has room on its disk.
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/admin/backup:
    post:
      operationId: download_backup
      tags:
      - upkeep
      summary: The whole database, as a file for `meldhall restore`. For the administrator.
      description: 'It holds the signing key and the cards of live hands. So every
        live game is told, and it is

        refused while the administrator''s own player is in one.'
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/octet-stream:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/admin/failing-jobs:
    get:
      operationId: list_failing_jobs
      tags:
      - upkeep
      summary: Background jobs that are still undone after three tries, oldest first.
        For the administrator.
      description: Each is tried again, at least every five minutes.
      parameters:
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_FailingJob_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/admin/player:
    get:
      operationId: get_administrators_player
      tags:
      - administrator
      summary: Which player the administrator is.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnPlayer'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: set_administrators_player
      tags:
      - administrator
      summary: Say which player the administrator is. They then cannot rule on that
        player's games.
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OwnPlayer'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnPlayer'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/audits:
    post:
      operationId: audit_record
      tags:
      - audits
      summary: Audit one hand record. Nothing is stored.
      parameters:
      - name: solve
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Add the solver's `review`. It takes a few seconds.
      security:
      - token: []
      - {}
      requestBody:
        required: true
        content:
          text/plain:
            schema:
              type: string
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Audit'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/competitions:
    post:
      operationId: create_competition
      tags:
      - competitions
      summary: Create a ladder with a deadline and a final, with the caller as its
        director.
      parameters:
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCompetition'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/competitions/{ladder}:
    get:
      operationId: get_competition
      tags:
      - competitions
      summary: A competition's terms, with its authors or its final's table.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Competition'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: move_deadline
      tags:
      - competitions
      summary: Move a deadline that has not passed. For the director.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewDeadline'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Competition'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/competitions/{ladder}/authors/{player}:
    delete:
      operationId: remove_author
      tags:
      - competitions
      summary: 'Take an author and their bots out, before the deadline: as that author
        or the director.'
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '204':
          description: No content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: admit_author
      tags:
      - competitions
      summary: Let an author enter bots. For the director. A bot's id stands for its
        owner.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Competition'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/competitions/{ladder}/final:
    post:
      operationId: begin_final
      tags:
      - competitions
      summary: Begin the final now, before its deadline. For the director.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Competition'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/competitions/{ladder}/nominees/{player}:
    put:
      operationId: nominate_bot
      tags:
      - competitions
      summary: 'Choose an entered bot to play the final for its author: as the bot
        or its owner.'
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Competition'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/competitions/{ladder}/result.jsonl:
    get:
      operationId: export_competition
      tags:
      - competitions
      summary: The frozen table, signed, and then every game of the final, for `meldhall
        verify`.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/x-ndjson:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/disputes:
    get:
      operationId: list_disputes
      tags:
      - disputes
      summary: The disputes that the caller plays in or may judge, newest first.
      parameters:
      - name: tournament
        in: query
        required: false
        schema:
          type: string
        description: Only this one's.
      - name: status
        in: query
        required: false
        schema:
          enum:
          - appealed
          - lapsed
          - open
          - ruled
          - withdrawn
        description: Only those that are.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_DisputeSummary_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/disputes/{dispute}:
    get:
      operationId: get_dispute
      tags:
      - disputes
      summary: A dispute, with each step so far and the audit of each hand in question.
      parameters:
      - name: dispute
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeView'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/disputes/{dispute}/appeals:
    post:
      operationId: appeal_ruling
      tags:
      - disputes
      summary: Appeal to somebody who has not yet ruled on it. Each side may do so
        once.
      parameters:
      - name: dispute
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAppeal'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/disputes/{dispute}/referee:
    put:
      operationId: appoint_referee
      tags:
      - disputes
      summary: Name somebody to rule, or to hear an appeal, as a director who cannot
        do it must.
      parameters:
      - name: dispute
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReferee'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/disputes/{dispute}/replies:
    post:
      operationId: reply_to_dispute
      tags:
      - disputes
      summary: Put a side's case while a ruling is awaited. Each side may do so ten
        times.
      parameters:
      - name: dispute
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReply'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/disputes/{dispute}/rulings:
    post:
      operationId: rule_on_dispute
      tags:
      - disputes
      summary: Rule on a dispute. A ruling on appeal takes the place of the one before.
      parameters:
      - name: dispute
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRuling'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/disputes/{dispute}/withdrawal:
    post:
      operationId: withdraw_dispute
      tags:
      - disputes
      summary: 'Take back the complaint or appeal that awaits a ruling: as its side,
        or for it.'
      parameters:
      - name: dispute
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/entry-codes/{code}:
    post:
      operationId: enter_with_code
      tags:
      - self_entry
      summary: Ask to be entered. A single player who gives their own name and token
        is entered at once.
      parameters:
      - name: code
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OwnEntry'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asked'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games:
    get:
      operationId: list_games
      tags:
      - games
      summary: Games, newest first.
      parameters:
      - name: player
        in: query
        required: false
        schema:
          type: string
        description: Only this player's.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_GameSummary_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: create_game
      tags:
      - games
      summary: Create a game, and deal its first hand.
      description: Unless a director creates it, a rated game counts only if every
        seat accepts it.
      parameters:
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}:
    get:
      operationId: get_game
      tags:
      - games
      summary: The game from the caller's seat, or as a spectator sees it.
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      - name: seat
        in: query
        required: false
        schema:
          enum:
          - E
          - N
          - S
          - W
        description: For a caller who holds two seats.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/accept:
    post:
      operationId: accept_game
      tags:
      - games
      summary: Agree that a game is rated, before your first move in it.
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/cancel:
    post:
      operationId: cancel_game
      tags:
      - games
      summary: Call off a game outside any tournament. Only the administrator may,
        if it is rated.
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/disputes:
    post:
      operationId: dispute_game
      tags:
      - disputes
      summary: Dispute a finished hand, or the result, of a game played here.
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewDispute'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/events:
    get:
      operationId: list_events
      tags:
      - games
      summary: The game's events after version `after`, as the caller may see them.
      description: 'With `Accept: text/event-stream` they come as server-sent events,
        until the game ends.

        A stream that is resumed after that gets 204.'
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      - name: seat
        in: query
        required: false
        schema:
          enum:
          - E
          - N
          - S
          - W
        description: For a caller who holds two seats.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 1000
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      - name: Last-Event-ID
        in: header
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: Takes the place of `after`.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_LoggedEvent_'
            text/event-stream:
              schema:
                type: string
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/export:
    get:
      operationId: export_game
      tags:
      - audits
      summary: The game's signed log as JSON Lines, for `meldhall verify`. A live
        hand stays sealed.
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/x-ndjson:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/hands/{hand}/audit:
    get:
      operationId: audit_hand
      tags:
      - audits
      summary: Audit a hand that was played here, once it is over.
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      - name: hand
        in: path
        required: true
        schema:
          type: integer
          minimum: 1
          maximum: 10000
      - name: solve
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Add the solver's `review`. It takes a few seconds.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Audit'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/hands/{hand}/record:
    get:
      operationId: get_hand_record
      tags:
      - audits
      summary: The hand record of a hand that was played here, once it is over.
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      - name: hand
        in: path
        required: true
        schema:
          type: integer
          minimum: 1
          maximum: 10000
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            text/plain:
              schema:
                type: string
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/luck:
    get:
      operationId: get_luck
      tags:
      - audits
      summary: What each side's cards were worth in the hands that are over, beside
        what it scored.
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameLuck'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/moves:
    post:
      operationId: make_move
      tags:
      - games
      summary: Make a move.
      description: 'The same move for the same turn succeeds again and adds nothing.
        With `wait`, the reply is

        held until the caller must act again or the game ends.'
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      - name: wait
        in: query
        required: false
        schema:
          default: 0
          type: number
          minimum: 0
          maximum: 60
        description: The most seconds to wait.
      - name: seat
        in: query
        required: false
        schema:
          enum:
          - E
          - N
          - S
          - W
        description: For a caller who holds two seats.
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/receipt:
    get:
      operationId: get_receipt
      tags:
      - audits
      summary: The host's signature on the game so far. Keep it, to show later if
        the game is rewritten.
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedHead'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/remarks:
    get:
      operationId: list_remarks
      tags:
      - games
      summary: The remarks that the caller has heard, oldest first.
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Remark_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: make_remark
      tags:
      - games
      summary: Say something to the table. Without `table_talk` it is heard only once
        the hand is over.
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRemark'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/keys:
    get:
      operationId: list_keys
      tags:
      - audits
      summary: The public keys with which this host signs receipts and exports, the
        current one first.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_PublicKey_'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ladders:
    get:
      operationId: list_ladders
      tags:
      - ladders
      summary: Every ladder, oldest first. The one that comes with open sign-up has
        the id `default`.
      parameters:
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Ladder_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: create_ladder
      tags:
      - ladders
      summary: Create a ladder, with the caller as its director.
      parameters:
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLadder'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ladders/{ladder}:
    get:
      operationId: get_ladder
      tags:
      - ladders
      summary: One ladder.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ladders/{ladder}/close:
    post:
      operationId: close_ladder
      tags:
      - ladders
      summary: Start no games and take no entries, for good. Open games are played
        out and count.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ladders/{ladder}/entries/{player}:
    delete:
      operationId: leave_ladder
      tags:
      - ladders
      summary: Give a bot no more games. Its open games go on, and its results stay
        in the table.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '204':
          description: No content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      operationId: get_ladder_entry
      tags:
      - ladders
      summary: A bot's line in the table.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderEntry'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: enter_ladder
      tags:
      - ladders
      summary: 'Enter a bot, or change how many games it plays at once: as the bot
        or its owner.'
      description: 'For as long as the bot polls `/v1/turns` or moves, games turn
        up there. The ladder''s

        director may enter `house:expert`, which is always there for others to meet.'
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/meldhall_api.routes.ladders.EntryRequest'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderEntry'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ladders/{ladder}/entries/{player}/head-to-head:
    get:
      operationId: list_head_to_head
      tags:
      - ladders
      summary: A bot's record against each opponent, in the order of the table.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_HeadToHead_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ladders/{ladder}/games.jsonl:
    get:
      operationId: download_ladder_games
      tags:
      - ladders
      summary: Finished games, newest first, as JSON Lines that `meldhall verify`
        and `audit` read.
      description: 'Each part has a header with `download`, `ladder`, `player`, `names`,
        `games` and `next`, and

        then that many signed exports. Twins come together, so an odd `limit` is rounded
        up for them.'
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: query
        required: false
        schema:
          type: string
        description: Only this bot's games.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^g_[0-9a-f]{20}$
        description: The last part's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/x-ndjson:
              schema:
                type: string
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ladders/{ladder}/pause:
    post:
      operationId: pause_ladder
      tags:
      - ladders
      summary: Start no games until the ladder is resumed. Open games are played out.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ladders/{ladder}/resume:
    post:
      operationId: resume_ladder
      tags:
      - ladders
      summary: Go on after a pause.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ladders/{ladder}/screen:
    get:
      operationId: screen_ladder
      tags:
      - screen
      summary: Screen a ladder's games, flags first. Ask until the report is `ready`.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScreenReport'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ladders/{ladder}/table:
    get:
      operationId: get_ladder_table
      tags:
      - ladders
      summary: The entries by rank, then those with too few games for one. `house:steady`
        is at 1500.
      parameters:
      - name: ladder
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_LadderEntry_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/me:
    get:
      operationId: get_me
      tags:
      - players
      summary: The player that this token belongs to. The administrator is not a player.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/members:
    get:
      operationId: list_members
      tags:
      - members
      summary: People by name, with their tags, notes and merged records. For directors.
      parameters:
      - name: find
        in: query
        required: false
        schema:
          type: string
        description: Parts of a name.
      - name: tag
        in: query
        required: false
        schema:
          type: string
        description: Only with this tag.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Member_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/members/doubles:
    get:
      operationId: list_doubles
      tags:
      - members
      summary: Pairs of members who may be one person, such as a Bill and a William
        with one surname.
      parameters:
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Double_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/players:
    get:
      operationId: list_players
      tags:
      - players
      summary: Every player, oldest first, but for records that were merged into another.
      parameters:
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Player_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: create_player
      tags:
      - players
      summary: Add a player, and get their first token.
      description: Directors add people, any player may add a bot, and the administrator
        appoints directors.
      parameters:
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayer'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AddedPlayer'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/players/{player}:
    get:
      operationId: get_player
      tags:
      - players
      summary: One player.
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerDetails'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: change_player
      tags:
      - members
      summary: Rename a member, or set their tags or notes, as a director. A bot's
        owner may rename it.
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerChange'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerDetails'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/players/{player}/conduct:
    get:
      operationId: get_player_conduct
      tags:
      - disputes
      summary: A player's faults over all their games, against everybody else's.
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConductReport'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/players/{player}/distinct-from/{other}:
    put:
      operationId: tell_players_apart
      tags:
      - members
      summary: Say that two members are two people, so that they are no longer listed
        as a double.
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      - name: other
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '204':
          description: No content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/players/{player}/erase:
    post:
      operationId: erase_player
      tags:
      - players
      summary: Remove a player's name, texts and tokens for good. Their games stay,
        and still verify.
      description: 'If the server makes its own backups, the header `Backups-Keep-Name`
        says for how long they keep

        the name, as `days=90, days-of-use=7`: that many days, or until the server
        has run on that

        many more days if that is later. A backup taken by hand keeps it for good.'
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '204':
          description: No content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/players/{player}/merge:
    delete:
      operationId: undo_merge
      tags:
      - members
      summary: Undo the merge of this record, which gets back its own name, tags,
        games and ratings.
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: merge_player
      tags:
      - members
      summary: Merge this record into another of the same person, as a director, and
        get that member.
      description: 'Games, seasons and ratings become what they would have been with
        one record. Tokens and sign-ins

        stay with the record that had them. Repeating a merge changes nothing.'
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Merge'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/players/{player}/records:
    get:
      operationId: download_records
      tags:
      - players
      summary: 'A player''s finished games as JSON Lines: for that player, its owner
        or the administrator.'
      description: 'A line has `cursor`, `game`, `ladder`, `seats`, `scores`, `winner`,
        `ending`, `ended_at` and

        `hands`, a list of hand records. Games come in the order that they ended.'
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: The last `cursor` received.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/x-ndjson:
              schema:
                type: string
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/players/{player}/screen:
    get:
      operationId: screen_player
      tags:
      - screen
      summary: Screen all of a player's online games, flags first. Ask until the report
        is `ready`.
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScreenReport'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/players/{player}/tokens:
    get:
      operationId: list_tokens
      tags:
      - players
      summary: The ids of a player's tokens that have not been revoked.
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_TokenInfo_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: create_token
      tags:
      - players
      summary: 'Get another token for a player: as that player, a bot''s owner or
        the administrator.'
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Credential'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/players/{player}/tokens/{token_id}:
    delete:
      operationId: revoke_token
      tags:
      - players
      summary: Revoke a token.
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      - name: token_id
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '204':
          description: No content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ratings/forecast:
    post:
      operationId: forecast_table
      tags:
      - ratings
      summary: Each side's chance of winning a game that is played now. Nothing is
        stored.
      security:
      - token: []
      - {}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProposedTable'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Forecast'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ratings/partnerships:
    get:
      operationId: list_partnership_ratings
      tags:
      - ratings
      summary: Partnerships, best first.
      parameters:
      - name: pool
        in: query
        required: false
        schema:
          type: string
        description: With none, every pool.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}(\.[a-z0-9-]{1,40}\.[0-9a-f]{16}(\.[a-z0-9_:-]{1,64}){1,2})?$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Rating_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ratings/partnerships.csv:
    get:
      operationId: export_partnership_ratings
      tags:
      - ratings
      summary: Every partnership's rating, for a spreadsheet.
      parameters:
      - name: pool
        in: query
        required: false
        schema:
          type: string
        description: With none, every pool.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            text/csv:
              schema:
                type: string
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ratings/partnerships/{player}/{partner}/history:
    get:
      operationId: list_partnership_history
      tags:
      - ratings
      summary: What each game together did to a partnership's rating, and why. Newest
        first.
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      - name: partner
        in: path
        required: true
        schema:
          type: string
      - name: pool
        in: query
        required: false
        schema:
          type: string
        description: With none, every pool.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_RatingChange_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ratings/players:
    get:
      operationId: list_player_ratings
      tags:
      - ratings
      summary: Players, best first.
      parameters:
      - name: pool
        in: query
        required: false
        schema:
          type: string
        description: With none, every pool.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}(\.[a-z0-9-]{1,40}\.[0-9a-f]{16}(\.[a-z0-9_:-]{1,64}){1,2})?$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Rating_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ratings/players.csv:
    get:
      operationId: export_player_ratings
      tags:
      - ratings
      summary: Every player's rating, for a spreadsheet.
      parameters:
      - name: pool
        in: query
        required: false
        schema:
          type: string
        description: With none, every pool.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            text/csv:
              schema:
                type: string
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ratings/players/{player}/history:
    get:
      operationId: list_player_history
      tags:
      - ratings
      summary: What each game did to a player's rating, and why. Newest first.
      parameters:
      - name: player
        in: path
        required: true
        schema:
          type: string
      - name: pool
        in: query
        required: false
        schema:
          type: string
        description: With none, every pool.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_RatingChange_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ratings/pools:
    get:
      operationId: list_pools
      tags:
      - pools
      summary: The built-in pools, and then the others by name.
      parameters:
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Pool_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: create_pool
      tags:
      - pools
      summary: Add a pool for a club or a season. Games and tournaments can then name
        it.
      parameters:
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPool'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ratings/pools/{pool}:
    get:
      operationId: get_pool
      tags:
      - pools
      summary: One pool, and its model.
      parameters:
      - name: pool
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pool'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ratings/pools/{pool}/results:
    post:
      operationId: import_results
      tags:
      - pools
      summary: Rate every past game in a CSV or xlsx file, or none. New names become
        new players.
      description: A game that was imported before is left as it is, so a longer file
        can be sent again.
      parameters:
      - name: pool
        in: path
        required: true
        schema:
          type: string
      - name: preview
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Say what would be done, and do nothing.
      - name: action
        in: query
        required: false
        schema:
          default: add
          enum:
          - add
          - correct
          - void
        description: What to do with games that were imported before.
      - name: target
        in: query
        required: false
        schema:
          default: 1500
          type: integer
          minimum: 1
          maximum: 100000
        description: What games were played to.
      - name: dates
        in: query
        required: false
        schema:
          enum:
          - day_first
          - month_first
          - year_first
        description: For dates such as 01/02/2024.
      - name: date
        in: query
        required: false
        schema:
          type: string
        description: The date of games that have none.
      - name: sheet
        in: query
        required: false
        schema:
          type: string
        description: The sheet to read, by name.
      - name: header
        in: query
        required: false
        schema:
          type: integer
          minimum: 0
          maximum: 100000
        description: 'The row of headings; 0: none.'
      - name: column
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: COLUMN=ROLE. A column goes by its heading or letter.
      - name: only
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: COLUMN=VALUE. Only rows that have this are read.
      - name: skip
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: 'Rows to leave out: 5,8-10, or COLUMN=VALUE.'
      - name: keep
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: Rows to read that would be left out, or asked about.
      - name: same
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: NAME=PLAYER. A name in the file means this player.
      - name: new
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: A doubtful name that is a new player. * is all of them.
      - name: forget
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Drops your earlier choices for these headings.
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResultsImport'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/restores:
    get:
      operationId: list_restores
      tags:
      - upkeep
      summary: The times that the server went back to a backup, newest first.
      parameters:
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_RestoreRecord_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/rules:
    get:
      operationId: list_rules
      tags:
      - rules
      summary: The presets, and the options that a host may change.
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RuleBook'
  /v1/rules/saved:
    get:
      operationId: list_saved_rules
      tags:
      - rules
      summary: The house rules that this server's directors have saved, by name.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedRulesList'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: save_rules
      tags:
      - rules
      summary: 'Save house rules under a name. A tournament chooses them with `"rules":
        {"saved": name}`.'
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSavedRules'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedRules'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/rules/saved/{saved}:
    delete:
      operationId: delete_saved_rules
      tags:
      - rules
      summary: Delete saved rules, by id. Tournaments that chose them keep their own
        copy.
      parameters:
      - name: saved
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '204':
          description: No content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/seasons:
    get:
      operationId: list_seasons
      tags:
      - seasons
      summary: Seasons, newest first.
      parameters:
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Season_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: create_season
      tags:
      - seasons
      summary: Start a season, with the caller as its director. A tournament joins
        it with `season`.
      parameters:
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSeason'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/seasons/{season}:
    get:
      operationId: get_season
      tags:
      - seasons
      summary: One season, and its terms.
      parameters:
      - name: season
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: change_season
      tags:
      - seasons
      summary: Change a season's name or terms, at any time. Its standings follow.
      parameters:
      - name: season
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeasonChange'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/seasons/{season}/nights:
    get:
      operationId: list_season_nights
      tags:
      - seasons
      summary: A season's tournaments and imported nights, earliest first.
      parameters:
      - name: season
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Night_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: import_season_nights
      tags:
      - seasons
      summary: 'Take earlier nights from a CSV or xlsx grid of names by nights: all
        of them, or none.'
      description: A night that was imported before is corrected, so a mended or longer
        file can be sent again.
      parameters:
      - name: season
        in: path
        required: true
        schema:
          type: string
      - name: preview
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Say what would be done, and do nothing.
      - name: figures
        in: query
        required: false
        schema:
          enum:
          - place_points
          - places
          - points
          - wins
        description: What the cells hold. Only a season of place points must say.
      - name: sheet
        in: query
        required: false
        schema:
          type: string
        description: The sheet to read, by name.
      - name: header
        in: query
        required: false
        schema:
          type: integer
          minimum: 0
          maximum: 100000
        description: 'The row of headings; 0: none.'
      - name: column
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: COLUMN=ROLE. A column goes by its heading or letter.
      - name: only
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: COLUMN=VALUE. Only rows that have this are read.
      - name: skip
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: 'Rows to leave out: 5,8-10, or COLUMN=VALUE.'
      - name: keep
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: Rows to read that would be left out, or asked about.
      - name: same
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: NAME=PLAYER. A name in the file means this player.
      - name: new
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: A doubtful name that is a new player. * is all of them.
      - name: forget
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Drops your earlier choices for these headings.
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NightsImport'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/seasons/{season}/nights/{night}:
    delete:
      operationId: remove_season_night
      tags:
      - seasons
      summary: Take a night out of the season. An imported one is deleted, and a tournament
        only leaves.
      parameters:
      - name: season
        in: path
        required: true
        schema:
          type: string
      - name: night
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '204':
          description: No content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/seasons/{season}/partnerships:
    get:
      operationId: list_season_partnerships
      tags:
      - seasons
      summary: Fixed partnerships by rank. A substitute plays on behalf of the two
        who entered.
      parameters:
      - name: season
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_PartnershipStanding_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/seasons/{season}/partnerships.csv:
    get:
      operationId: export_season_partnerships
      tags:
      - seasons
      summary: The partnerships' grid, with a column for each night, for a spreadsheet.
      parameters:
      - name: season
        in: path
        required: true
        schema:
          type: string
      - name: written
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: 'Points as the table writes them: 91 for 910, in tens.'
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            text/csv:
              schema:
                type: string
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/seasons/{season}/playoff:
    post:
      operationId: create_playoff
      tags:
      - seasons
      summary: Create a tournament that is seeded from the standings, and ready to
        be started.
      description: It has the rules of the season's last night, and does not count
        in the season.
      parameters:
      - name: season
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayoff'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/seasons/{season}/standings:
    get:
      operationId: list_season_standings
      tags:
      - seasons
      summary: Players by rank, over the nights that are finished. The unranked come
        last.
      parameters:
      - name: season
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_PlayerStanding_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/seasons/{season}/standings.csv:
    get:
      operationId: export_season_standings
      tags:
      - seasons
      summary: The players' grid, with a column for each night, for a spreadsheet.
      parameters:
      - name: season
        in: path
        required: true
        schema:
          type: string
      - name: written
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: 'Points as the table writes them: 91 for 910, in tens.'
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            text/csv:
              schema:
                type: string
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/sign-in-links:
    post:
      operationId: create_sign_in_link
      tags:
      - sign_in
      summary: 'Get a link that signs a browser in once: as the caller, or a player
        whom they answer for.'
      description: It lasts a week; the administrator's own, an hour.
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLink'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignInLink'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/signup:
    post:
      operationId: sign_up
      tags:
      - players
      summary: Get an account and its token, where the host has opened sign-up. It
        can then add bots.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Signup'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Credential'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments:
    get:
      operationId: list_tournaments
      tags:
      - tournaments
      summary: Tournaments, newest first.
      parameters:
      - name: archived
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: List those that are archived, instead.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_TournamentSummary_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: create_tournament
      tags:
      - tournaments
      summary: Create a tournament, with the caller as its director.
      parameters:
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTournament'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}:
    get:
      operationId: get_tournament
      tags:
      - tournaments
      summary: 'One tournament: its terms, and how far it has got.'
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: change_tournament
      tags:
      - tournaments
      summary: Change any terms before the start. After it, the name, date and rounds
        can still change.
      description: '`format`, `rounds` and the like are those of the stage in play,
        or of the first. `archived`

        takes the tournament out of lists, and changes no result.'
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TermChanges'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/again:
    post:
      operationId: run_tournament_again
      tags:
      - tournaments
      summary: Create a tournament with the same terms, director and volunteers, and
        nobody entered.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Repeat'
              - type: 'null'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/bracket:
    get:
      operationId: get_bracket
      tags:
      - brackets
      summary: A knockout's bracket. With no `stage`, that of the latest knockout
        that has begun.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: stage
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 8
        description: Counted from 1.
      - name: flight
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 8
        description: 1, the default, is the championship.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BracketView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/bracket.svg:
    get:
      operationId: draw_bracket
      tags:
      - brackets
      summary: The bracket as a picture, to show or to print.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: stage
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 8
        description: Counted from 1.
      - name: flight
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 8
        description: 1, the default, is the championship.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            image/svg+xml:
              schema:
                type: string
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/conduct:
    get:
      operationId: list_tournament_conduct
      tags:
      - disputes
      summary: Each player's faults in a tournament, flagged players first. A player
        gets only their own.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_ConductReport_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/end:
    post:
      operationId: end_tournament
      tags:
      - tournaments
      summary: End early. Decided matches stand, and a round with no result counts
        for nothing.
      description: In a round that is part played, each unfinished table scores a
        draw and its own average.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/EarlyEnd'
              - type: 'null'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/entrants:
    get:
      operationId: list_entrants
      tags:
      - entrants
      summary: Entrants, in order of entry.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_EntrantView_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: add_entrant
      tags:
      - entrants
      summary: Enter a player or a partnership, before the start or late.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEntrant'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/entrants.csv:
    get:
      operationId: export_entrants
      tags:
      - entrants
      summary: The entrants, as a roster that can be imported.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            text/csv:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/entrants/{entrant}:
    delete:
      operationId: remove_entrant
      tags:
      - entrants
      summary: Remove an entrant who was added by mistake. Once their round has scores,
        withdraw them.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: entrant
        in: path
        required: true
        schema:
          type: string
      - name: confirm
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Lets this take back a round that the entrant is in.
      security:
      - token: []
      responses:
        '204':
          description: No content
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: amend_entrant
      tags:
      - entrants
      summary: Change an entrant's seed, or the table that they keep.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: entrant
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Amendment'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EntrantView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/entrants/{entrant}/adjustments:
    post:
      operationId: add_adjustment
      tags:
      - adjustments
      summary: Give an entrant a bonus or penalty. It counts in the standings, and
        not in the ratings.
      description: The same request sent again counts once, unless it has a new `Idempotency-Key`.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: entrant
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAdjustment'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/entrants/{entrant}/adjustments/{adjustment}:
    delete:
      operationId: take_back_adjustment
      tags:
      - adjustments
      summary: Take a bonus or penalty back. The log keeps it.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: entrant
        in: path
        required: true
        schema:
          type: string
      - name: adjustment
        in: path
        required: true
        schema:
          type: string
      - name: confirm
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Lets this void a later stage's results.
      security:
      - token: []
      responses:
        '204':
          description: No content
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/entrants/{entrant}/presence:
    put:
      operationId: set_presence
      tags:
      - entrants
      summary: Check in, withdraw, return, or mark a no-show. Players may do the first
        two themselves.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: entrant
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPresence'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EntrantView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/entrants/{entrant}/substitute:
    post:
      operationId: substitute_player
      tags:
      - entrants
      summary: Put one player in another's place. The entrant keeps its score, and
        each their own rating.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: entrant
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Substitution'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EntrantView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/log:
    get:
      operationId: list_tournament_log
      tags:
      - tournaments
      summary: Who changed what, oldest first. It is for the director.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_LogEntry_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/matches:
    get:
      operationId: list_matches
      tags:
      - matches
      summary: The matches drawn so far, round by round. Whoever sits a round out
        has a bye in it.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: stage
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 8
        description: Counted from 1.
      - name: round
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 1000
      - name: status
        in: query
        required: false
        schema:
          enum:
          - done
          - ready
          - waiting
        description: Only those that are.
      - name: entrant
        in: query
        required: false
        schema:
          type: string
        description: Only this one's.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_MatchView_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/matches.csv:
    get:
      operationId: export_matches
      tags:
      - matches
      summary: Every match, for a spreadsheet.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: written
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: 'Points as the table writes them: 91 for 910, in tens.'
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            text/csv:
              schema:
                type: string
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/matches/{match}:
    get:
      operationId: get_match
      tags:
      - matches
      summary: One match.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: match
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchView'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/matches/{match}/confirm:
    post:
      operationId: confirm_result
      tags:
      - matches
      summary: Agree with the score that another side reported. To disagree, dispute
        the match.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: match
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Agreement'
              - type: 'null'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/matches/{match}/disputes:
    post:
      operationId: dispute_match
      tags:
      - disputes
      summary: Dispute a hand or the result of a match, played online or with real
        cards.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: match
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMatchDispute'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/matches/{match}/forfeit:
    put:
      operationId: forfeit_match
      tags:
      - matches
      summary: Record that one side, or every side, did not play.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: match
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewForfeit'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/matches/{match}/records:
    get:
      operationId: list_records
      tags:
      - audits
      summary: The hand records attached to a match, for its players and its director.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: match
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_AuditedRecord_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: attach_record
      tags:
      - audits
      summary: Attach a hand record to a real-card match, and audit it under the match's
        rules.
      description: It counts against nobody until a director has ruled on it.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: match
        in: path
        required: true
        schema:
          type: string
      - name: game
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 9
        description: In a best of N; with none, the latest.
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          text/plain:
            schema:
              type: string
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditedRecord'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/matches/{match}/result:
    put:
      operationId: enter_result
      tags:
      - matches
      summary: Give the score of a game played with real cards.
      description: 'The director''s entry counts at once, and entering it again corrects
        it. A player''s counts when

        another side confirms it, or reports the same. Rulings are added to it.'
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: match
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewResult'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/newsletter:
    get:
      operationId: get_newsletter
      tags:
      - prizes
      summary: The results, the prizes and the season's leaders, as a paragraph of
        plain text.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewsletterText'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/newsletter.html:
    get:
      operationId: export_results_page
      tags:
      - prizes
      summary: The results as a page that stands alone in one file.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            text/html:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/newsletter.xlsx:
    get:
      operationId: export_workbook
      tags:
      - prizes
      summary: The results as a workbook, with names and no ids.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/pause:
    post:
      operationId: pause_tournament
      tags:
      - tournaments
      summary: Stop the clocks and call no more matches. Scores can still be entered.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/prizes:
    get:
      operationId: get_prizes
      tags:
      - prizes
      summary: The prizes on offer, and who wins each as things stand.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PrizeReport'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: set_prizes
      tags:
      - prizes
      summary: Replace the pot and the whole list of prizes, before, during or after
        play.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PrizeOffer'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PrizeReport'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/prizes/tags:
    post:
      operationId: use_todays_tags
      tags:
      - prizes
      summary: Have a finished tournament's prizes go by the tags that members have
        now.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PrizeReport'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/regulars:
    get:
      operationId: list_regulars
      tags:
      - entrants
      summary: Who might be entered, with those who have come most often lately first.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Regular_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/results:
    put:
      operationId: enter_results
      tags:
      - matches
      summary: Enter many results in the order given, or none of them.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewResults'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/resume:
    post:
      operationId: resume_tournament
      tags:
      - tournaments
      summary: Go on after a pause or an early end, or start the round that waits
        for the director.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/roster:
    post:
      operationId: import_roster
      tags:
      - entrants
      summary: Enter everybody in a CSV or xlsx file, or nobody. New names become
        new players.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: preview
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Say what would be done, and do nothing.
      - name: sheet
        in: query
        required: false
        schema:
          type: string
        description: The sheet to read, by name.
      - name: header
        in: query
        required: false
        schema:
          type: integer
          minimum: 0
          maximum: 100000
        description: 'The row of headings; 0: none.'
      - name: column
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: COLUMN=ROLE. A column goes by its heading or letter.
      - name: only
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: COLUMN=VALUE. Only rows that have this are read.
      - name: skip
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: 'Rows to leave out: 5,8-10, or COLUMN=VALUE.'
      - name: keep
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: Rows to read that would be left out, or asked about.
      - name: same
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: NAME=PLAYER. A name in the file means this player.
      - name: new
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: A doubtful name that is a new player. * is all of them.
      - name: forget
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Drops your earlier choices for these headings.
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RosterImport'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/screen:
    get:
      operationId: screen_tournament
      tags:
      - screen
      summary: Screen a tournament's online games, flags first. Ask until the report
        is `ready`.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScreenReport'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/self-entry:
    delete:
      operationId: close_self_entry
      tags:
      - self_entry
      summary: Stop the code, and turn away all who wait.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '204':
          description: No content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      operationId: get_self_entry
      tags:
      - self_entry
      summary: The tournament's entry code, and who has asked with it to be entered.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SelfEntry'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: make_entry_code
      tags:
      - self_entry
      summary: Make a code for the page `/enter/{code}`. Any earlier one stops working.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SelfEntry'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/self-entry/{entry_request}:
    delete:
      operationId: turn_away_entry_request
      tags:
      - self_entry
      summary: Take a request off the list, and enter nobody.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: entry_request
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '204':
          description: No content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: admit_entry_request
      tags:
      - self_entry
      summary: Enter those who asked. A name that nobody has becomes a new player.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: entry_request
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Admission'
              - type: 'null'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/standings:
    get:
      operationId: list_standings
      tags:
      - tournaments
      summary: Entrants by rank, overall or in one stage. Those still in a knockout
        share first place.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: stage
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 8
        description: Counted from 1.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_StandingView_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/standings.csv:
    get:
      operationId: export_standings
      tags:
      - tournaments
      summary: The standings, for a spreadsheet.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: stage
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 8
        description: Counted from 1.
      - name: written
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: 'Points as the table writes them: 91 for 910, in tens.'
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Ok
          content:
            text/csv:
              schema:
                type: string
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/start:
    post:
      operationId: start_tournament
      tags:
      - tournaments
      summary: Seed the field and call the first round. Each later one is called when
        its time comes.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/swap:
    post:
      operationId: swap_entrants
      tags:
      - matches
      summary: Have two entrants change places in a round; with none named, the current
        one.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSwap'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/tally:
    put:
      operationId: enter_tally
      tags:
      - matches
      summary: Enter a night's tally cards, or none of them. Partners' cards must
        agree.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTally'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/tally/sheet:
    put:
      operationId: import_tally
      tags:
      - matches
      summary: Enter tally cards from a CSV or xlsx file, with a row an entrant and
        a column a round.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: preview
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Say what would be done, and do nothing.
      - name: confirm
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Lets this void results.
      - name: version
        in: query
        required: false
        schema:
          type: integer
          minimum: 0
        description: A preview's.
      - name: includes_rulings
        in: query
        required: false
        schema:
          type: boolean
        description: For figures that equal a ruled total.
      - name: sheet
        in: query
        required: false
        schema:
          type: string
        description: The sheet to read, by name.
      - name: header
        in: query
        required: false
        schema:
          type: integer
          minimum: 0
          maximum: 100000
        description: 'The row of headings; 0: none.'
      - name: column
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: COLUMN=ROLE. A column goes by its heading or letter.
      - name: only
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: COLUMN=VALUE. Only rows that have this are read.
      - name: skip
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: 'Rows to leave out: 5,8-10, or COLUMN=VALUE.'
      - name: keep
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: Rows to read that would be left out, or asked about.
      - name: same
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: NAME=PLAYER. A name in the file means this player.
      - name: new
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
        description: A doubtful name that is a new player. * is all of them.
      - name: forget
        in: query
        required: false
        schema:
          default: false
          type: boolean
        description: Drops your earlier choices for these headings.
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TallyImport'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/tie:
    post:
      operationId: break_tie
      tags:
      - tournaments
      summary: Say who goes on to the next stage, when its last places are level.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TieChoice'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/undo:
    post:
      operationId: undo_round
      tags:
      - tournaments
      summary: Take back a round of the current stage and any after it, and pause.
      description: Taking back the very first round opens the tournament for entries
        again.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Send the same key with a repeated request, and it is done only
          once.
        schema:
          type: string
          maxLength: 255
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Undo'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tournaments/{tournament}/volunteers/{player}:
    delete:
      operationId: dismiss_volunteer
      tags:
      - volunteers
      summary: Take a volunteer's role away.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      responses:
        '204':
          description: No content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: invite_volunteer
      tags:
      - volunteers
      summary: Make somebody a co-director, or a scorer who can only enter scores,
        and get their link.
      description: The role holds at once, for their tokens too. A co-director may
        invite only scorers.
      parameters:
      - name: tournament
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: path
        required: true
        schema:
          type: string
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewVolunteer'
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Volunteer'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Request entity too large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/turns:
    get:
      operationId: list_turns
      tags:
      - games
      summary: The views in which the caller must act, waiting for one if need be.
      description: '`next` is always set. With it as `after`, only new turns are given,
        and games that have ended.'
      parameters:
      - name: wait
        in: query
        required: false
        schema:
          default: 0
          type: number
          minimum: 0
          maximum: 60
        description: The most seconds to wait.
      - name: after
        in: query
        required: false
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        description: An earlier reply's `next`.
      - name: limit
        in: query
        required: false
        schema:
          default: 100
          type: integer
          minimum: 1
          maximum: 1000
        description: The most items to give.
      security:
      - token: []
      responses:
        '200':
          description: Ok
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_View_'
        '400':
          description: Bad request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
  schemas:
    AddedPlayer:
      title: AddedPlayer
      description: '`similar` is there only if a member may be the same person, such
        as a William for a Bill.


        The token is shown only this once: the reply to a repeated request has null
        in its place.'
      type: object
      properties:
        id:
          type: string
        token:
          anyOf:
          - type: string
          - type: 'null'
        similar:
          type: array
          items:
            $ref: '#/components/schemas/Namesake'
          default: []
      required:
      - id
      - token
    AdjustmentView:
      title: AdjustmentView
      description: A bonus, or with `points` below zero a penalty, in the standings
        of that `stage`.
      type: object
      properties:
        id:
          type: string
        stage:
          type: integer
        points:
          type: integer
        reason:
          type: string
      required:
      - id
      - stage
      - points
      - reason
    Admission:
      title: Admission
      description: '`names` replace those that were typed. Those in `new` are somebody
        new, whoever is alike.'
      type: object
      properties:
        names:
          anyOf:
          - type: array
            items:
              pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
              type: string
              maxLength: 200
              minLength: 1
            maxItems: 2
            minItems: 1
          - type: 'null'
          default: null
        new:
          type: array
          items:
            pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
            type: string
            maxLength: 200
            minLength: 1
          maxItems: 2
          default: []
      required: []
      additionalProperties: false
    Agreement:
      title: Agreement
      description: With `scores`, a report that has changed since they were read is
        not confirmed.
      type: object
      properties:
        scores:
          anyOf:
          - type: array
            items:
              type: integer
              minimum: -1000000
              maximum: 1000000
            maxItems: 3
            minItems: 2
          - type: 'null'
          default: null
        version:
          anyOf:
          - description: The match's, as it was read. A change since then gives `stale`.
            type: integer
            minimum: 0
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Amendment:
      title: Amendment
      description: What is left out stays as it is, and null takes it away.
      type: object
      properties:
        seed:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 4096
          - type: 'null'
        table:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 4096
          - type: 'null'
      required: []
      additionalProperties: false
    Answer:
      title: Answer
      description: To give this answer, send the file again with these `parameters`
        added to the query.
      type: object
      properties:
        label:
          type: string
        parameters:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
      required:
      - label
      - parameters
    Asked:
      title: Asked
      description: '`waiting` is the same whether or not the names are members'',
        or have entered already.'
      type: object
      properties:
        status:
          enum:
          - entered
          - waiting
      required:
      - status
    AuctionWon:
      title: AuctionWon
      type: object
      properties:
        type:
          enum:
          - auction_won
        seat:
          enum:
          - E
          - N
          - S
          - W
        amount:
          type: integer
      required:
      - type
      - seat
      - amount
    Audit:
      title: Audit
      description: 'Only what is certain. `hands` are those worked out after the pass,
        to check for slips.


        `reading` says back what was read, and `questions` ask for what was left open.

        There is a `review` only if the solver was asked for, and `luck` only if that
        was. It is what

        each side would score from the deal on average, or null if the record lacks
        some of the deal.'
      type: object
      properties:
        rules:
          type: string
        complete:
          type: boolean
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        score:
          anyOf:
          - type: object
            propertyNames:
              enum:
              - E
              - EW
              - N
              - NS
              - S
            additionalProperties:
              type: integer
          - type: 'null'
        outcome:
          anyOf:
          - enum:
            - made
            - misdeal
            - no_bid
            - no_marriage
            - renege
            - set
            - short_meld
            - went_set
          - type: 'null'
        arithmetic:
          anyOf:
          - type: object
            propertyNames:
              enum:
              - E
              - EW
              - N
              - NS
              - S
            additionalProperties:
              $ref: '#/components/schemas/SideScore'
          - type: 'null'
        hands:
          type: object
          propertyNames:
            enum:
            - E
            - N
            - S
            - W
          additionalProperties:
            type: array
            items:
              enum:
              - 9C
              - 9D
              - 9H
              - 9S
              - AC
              - AD
              - AH
              - AS
              - JC
              - JD
              - JH
              - JS
              - KC
              - KD
              - KH
              - KS
              - QC
              - QD
              - QH
              - QS
              - TC
              - TD
              - TH
              - TS
        reading:
          type: array
          items:
            type: string
        questions:
          type: array
          items:
            $ref: '#/components/schemas/meldhall_engine.records.record.Question'
        review:
          $ref: '#/components/schemas/Review'
        luck:
          anyOf:
          - type: object
            propertyNames:
              enum:
              - E
              - EW
              - N
              - NS
              - S
            additionalProperties:
              type: integer
          - type: 'null'
      required:
      - rules
      - complete
      - findings
      - score
      - outcome
      - arithmetic
      - hands
      - reading
      - questions
    AuditedRecord:
      title: AuditedRecord
      description: A hand played here has its number as `id`.
      type: object
      properties:
        id:
          type: string
        text:
          type: string
        audit:
          $ref: '#/components/schemas/Audit'
      required:
      - id
      - text
      - audit
    BackupDownloaded:
      title: BackupDownloaded
      description: The administrator has a copy of this hand's cards, and of the secret
        for the next deal.
      type: object
      properties:
        type:
          enum:
          - backup_downloaded
        hand:
          type: integer
      required:
      - type
      - hand
    Bid:
      title: Bid
      type: object
      properties:
        type:
          enum:
          - bid
        amount:
          type: integer
          minimum: 0
          maximum: 1000000
        entropy:
          description: Any text, to be mixed into the next deal.
          type: string
          maxLength: 256
          default: ''
      required:
      - type
      - amount
      additionalProperties: false
    BidMade:
      title: BidMade
      type: object
      properties:
        type:
          enum:
          - bid_made
        seat:
          enum:
          - E
          - N
          - S
          - W
        amount:
          type: integer
      required:
      - type
      - seat
      - amount
    BidRange:
      title: BidRange
      description: Bids run from `min` to `max`, in multiples of `step`; see also
        `big_bids_above`.
      type: object
      properties:
        min:
          type: integer
        max:
          type: integer
        step:
          type: integer
      required:
      - min
      - max
      - step
    BracketMatch:
      title: BracketMatch
      description: Labels refer to a match by its `number`. `winner_to` is the id
        of the winner's next match.
      type: object
      properties:
        id:
          type: string
        number:
          type: integer
        status:
          enum:
          - done
          - ready
          - waiting
        table:
          anyOf:
          - type: integer
          - type: 'null'
        sides:
          type: array
          items:
            $ref: '#/components/schemas/BracketSide'
        winner_to:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - number
      - status
      - table
      - sides
      - winner_to
    BracketRound:
      title: BracketRound
      type: object
      properties:
        title:
          type: string
        matches:
          type: array
          items:
            $ref: '#/components/schemas/BracketMatch'
      required:
      - title
      - matches
    BracketSection:
      title: BracketSection
      description: A single elimination's final ends `winners`. `finals` are those
        of a double elimination.
      type: object
      properties:
        kind:
          enum:
          - finals
          - losers
          - third_place
          - winners
        title:
          type: string
        rounds:
          type: array
          items:
            $ref: '#/components/schemas/BracketRound'
      required:
      - kind
      - title
      - rounds
    BracketSide:
      title: BracketSide
      description: 'A side with no entrant has a `label`, such as "Loser of match
        7" or "Bye".


        In a best of N, `score` is the games won. `ruled` is what rulings added with
        real cards.'
      type: object
      properties:
        kind:
          enum:
          - bye
          - entrant
          - to_be_decided
        entrant:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        seed:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        score:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        ruled:
          type: integer
          default: 0
        won:
          type: boolean
          default: false
        forfeited:
          type: boolean
          default: false
        label:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - kind
    BracketView:
      title: BracketView
      description: Points are given in full. `unit` is 10 where the tables leave off
        the last zero.
      type: object
      properties:
        name:
          type: string
        stage:
          type: integer
        flight:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        flights:
          type: integer
          default: 0
        best_of:
          type: integer
        unit:
          type: integer
          default: 1
        sections:
          type: array
          items:
            $ref: '#/components/schemas/BracketSection'
      required:
      - name
      - stage
      - best_of
      - sections
    Bunch:
      title: Bunch
      description: Pass, unless somebody bids.
      type: object
      properties:
        type:
          enum:
          - bunch
        entropy:
          description: Any text, to be mixed into the next deal.
          type: string
          maxLength: 256
          default: ''
      required:
      - type
      additionalProperties: false
    Bunched:
      title: Bunched
      type: object
      properties:
        type:
          enum:
          - bunched
        seat:
          enum:
          - E
          - N
          - S
          - W
      required:
      - type
      - seat
    Call:
      title: Call
      type: object
      properties:
        seat:
          enum:
          - E
          - N
          - S
          - W
        type:
          enum:
          - bid
          - bunch
          - pass
        amount:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - seat
      - type
    CallRenege:
      title: CallRenege
      description: End the hand by claiming that an opponent reneged. A wrong claim
        is your own renege.
      type: object
      properties:
        type:
          enum:
          - call_renege
        entropy:
          description: Any text, to be mixed into the next deal.
          type: string
          maxLength: 256
          default: ''
      required:
      - type
      additionalProperties: false
    CardPlayed:
      title: CardPlayed
      type: object
      properties:
        type:
          enum:
          - card_played
        seat:
          enum:
          - E
          - N
          - S
          - W
        card:
          enum:
          - 9C
          - 9D
          - 9H
          - 9S
          - AC
          - AD
          - AH
          - AS
          - JC
          - JD
          - JH
          - JS
          - KC
          - KD
          - KH
          - KS
          - QC
          - QD
          - QH
          - QS
          - TC
          - TD
          - TH
          - TS
      required:
      - type
      - seat
      - card
    CardsDealt:
      title: CardsDealt
      description: A seat's cards, or with no seat the widow.
      type: object
      properties:
        type:
          enum:
          - cards_dealt
        hand:
          type: integer
        seat:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
        cards:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
      required:
      - type
      - hand
      - seat
      - cards
    CardsGiven:
      title: CardsGiven
      description: The pass or the return; or, to nobody, the cards buried.
      type: object
      properties:
        type:
          enum:
          - cards_given
        hand:
          type: integer
        seat:
          enum:
          - E
          - N
          - S
          - W
        to:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
        cards:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
      required:
      - type
      - hand
      - seat
      - to
      - cards
    ClockCredited:
      title: ClockCredited
      type: object
      properties:
        type:
          enum:
          - clock_credited
        milliseconds:
          type: integer
        until:
          type: integer
      required:
      - type
      - milliseconds
      - until
    ClockView:
      title: ClockView
      type: object
      properties:
        control:
          $ref: '#/components/schemas/TimeControl'
        bank_milliseconds:
          type: object
          propertyNames:
            enum:
            - E
            - N
            - S
            - W
          additionalProperties:
            type: integer
        timeouts:
          type: object
          propertyNames:
            enum:
            - E
            - N
            - S
            - W
          additionalProperties:
            type: integer
      required:
      - control
      - bank_milliseconds
      - timeouts
    ColumnRead:
      title: ColumnRead
      description: '`role` is what the column was taken for, or null if it was not
        read.'
      type: object
      properties:
        letter:
          type: string
        heading:
          type: string
        role:
          anyOf:
          - type: string
          - type: 'null'
        filter:
          type: boolean
        examples:
          type: array
          items:
            type: string
      required:
      - letter
      - heading
      - role
      - filter
      - examples
    CompetingAuthor:
      title: CompetingAuthor
      description: '`bot` is the one that would play the final now. It is null until
        the author enters one.'
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        bot:
          anyOf:
          - type: string
          - type: 'null'
        bot_name:
          anyOf:
          - type: string
          - type: 'null'
        nominated:
          type: boolean
      required:
      - id
      - name
      - bot
      - bot_name
      - nominated
    Competition:
      title: Competition
      description: A ladder's deadline and final. It lists `authors` until the deadline,
        and then a `table`.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        status:
          enum:
          - closed
          - paused
          - running
        stage:
          enum:
          - final
          - finished
          - practice
        deadline:
          description: An outage in its last hour moves it on.
          type: string
        games:
          description: Between each two finalists.
          type: integer
        grace_seconds:
          type: integer
        open:
          type: boolean
        authors:
          type: array
          items:
            $ref: '#/components/schemas/CompetingAuthor'
        table:
          type: array
          items:
            $ref: '#/components/schemas/Finalist'
        games_played:
          type: integer
        games_in_all:
          type: integer
        frozen_at:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - name
      - status
      - stage
      - deadline
      - games
      - grace_seconds
      - open
      - authors
      - table
      - games_played
      - games_in_all
      - frozen_at
    ConductReport:
      title: ConductReport
      type: object
      properties:
        player:
          type: string
        name:
          type: string
        flagged:
          type: boolean
        faults:
          type: object
          propertyNames:
            enum:
            - false_calls
            - hopeless_bids
            - illegal_cards
            - reneges
            - rulings
            - timeouts
          additionalProperties:
            $ref: '#/components/schemas/Rate'
      required:
      - player
      - name
      - flagged
      - faults
    Contract:
      title: Contract
      type: object
      properties:
        seat:
          enum:
          - E
          - N
          - S
          - W
        amount:
          type: integer
      required:
      - seat
      - amount
    Created:
      title: Created
      type: object
      properties:
        id:
          type: string
      required:
      - id
    Credential:
      title: Credential
      description: 'The token is shown only this once: the reply to a repeated request
        has null in its place.'
      type: object
      properties:
        id:
          type: string
        token:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - token
    CutDrawn:
      title: CutDrawn
      type: object
      properties:
        type:
          enum:
          - cut_drawn
        rounds:
          type: array
          items:
            type: object
            propertyNames:
              enum:
              - E
              - N
              - S
              - W
            additionalProperties:
              enum:
              - 9C
              - 9D
              - 9H
              - 9S
              - AC
              - AD
              - AH
              - AS
              - JC
              - JD
              - JH
              - JS
              - KC
              - KD
              - KH
              - KS
              - QC
              - QD
              - QH
              - QS
              - TC
              - TD
              - TH
              - TS
        dealer:
          enum:
          - E
          - N
          - S
          - W
      required:
      - type
      - rounds
      - dealer
    DealsShared:
      title: DealsShared
      description: Every hand's secret follows from this one, as in the twin. Sealed
        until `game_unveiled`.
      type: object
      properties:
        type:
          enum:
          - deals_shared
        secret:
          type: string
      required:
      - type
      - secret
    DisputeSummary:
      title: DisputeSummary
      description: '`deadline` is for a ruling while one is awaited, and otherwise
        for an appeal.'
      type: object
      properties:
        id:
          type: string
        status:
          enum:
          - appealed
          - lapsed
          - open
          - ruled
          - withdrawn
        deadline:
          type: string
        game:
          anyOf:
          - type: string
          - type: 'null'
        hand:
          anyOf:
          - type: integer
          - type: 'null'
        tournament:
          anyOf:
          - type: string
          - type: 'null'
        match:
          anyOf:
          - type: string
          - type: 'null'
        seats:
          type: object
          propertyNames:
            enum:
            - E
            - N
            - S
            - W
          additionalProperties:
            type: string
        referee:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - status
      - deadline
      - game
      - hand
      - tournament
      - match
      - seats
      - referee
    DisputeTerms:
      title: DisputeTerms
      description: How long there is to dispute a game once it ends, to rule, and
        to appeal a ruling.
      type: object
      properties:
        file_seconds:
          type: integer
          minimum: 1
          maximum: 31536000
          default: 3600
        rule_seconds:
          type: integer
          minimum: 1
          maximum: 31536000
          default: 86400
        appeal_seconds:
          type: integer
          minimum: 1
          maximum: 31536000
          default: 3600
      required: []
      additionalProperties: false
    DisputeView:
      title: DisputeView
      type: object
      properties:
        id:
          type: string
        status:
          enum:
          - appealed
          - lapsed
          - open
          - ruled
          - withdrawn
        deadline:
          type: string
        game:
          anyOf:
          - type: string
          - type: 'null'
        hand:
          anyOf:
          - type: integer
          - type: 'null'
        tournament:
          anyOf:
          - type: string
          - type: 'null'
        match:
          anyOf:
          - type: string
          - type: 'null'
        seats:
          type: object
          propertyNames:
            enum:
            - E
            - N
            - S
            - W
          additionalProperties:
            type: string
        referee:
          anyOf:
          - type: string
          - type: 'null'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
        records:
          type: array
          items:
            $ref: '#/components/schemas/AuditedRecord'
      required:
      - id
      - status
      - deadline
      - game
      - hand
      - tournament
      - match
      - seats
      - referee
      - steps
      - records
    Double:
      title: Double
      description: Two members who may be one person. `player` was added after `like`.
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Namesake'
        like:
          $ref: '#/components/schemas/Namesake'
      required:
      - player
      - like
    EarlyEnd:
      title: EarlyEnd
      description: The rounds past `after_round` are left out of the standings.
      type: object
      properties:
        after_round:
          anyOf:
          - description: 0 is before the first.
            type: integer
            minimum: 0
            maximum: 1000
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    EntrantView:
      title: EntrantView
      description: '`seed` is the one asked for until the start, and then the one
        drawn.


        `table` is kept for an entrant who cannot move about. `stage` is where the
        entrant was formed.

        `leaves_after` is the round after which they are to withdraw.'
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        players:
          type: array
          items:
            type: string
        names:
          type: array
          items:
            type: string
        seed:
          anyOf:
          - type: integer
          - type: 'null'
        table:
          anyOf:
          - type: integer
          - type: 'null'
        presence:
          enum:
          - expected
          - no_show
          - present
          - withdrawn
        stage:
          type: integer
        leaves_after:
          anyOf:
          - type: integer
          - type: 'null'
        substitutions:
          type: array
          items:
            $ref: '#/components/schemas/SubstitutionView'
      required:
      - id
      - name
      - players
      - names
      - seed
      - table
      - presence
      - stage
      - leaves_after
      - substitutions
    EntropyAdded:
      title: EntropyAdded
      type: object
      properties:
        type:
          enum:
          - entropy_added
        seat:
          enum:
          - E
          - N
          - S
          - W
        entropy:
          type: string
      required:
      - type
      - seat
      - entropy
    Evidence:
      title: Evidence
      description: What the record has (`written`), against what the rules or the
        cards give (`right`).
      type: object
      properties:
        written:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        right:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        cards:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
          default: []
      required: []
    FailingJob:
      title: FailingJob
      description: '`about` has the ids of the games, tournaments and disputes that
        wait for it.'
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        about:
          type: array
          items:
            type: string
        attempts:
          type: integer
        next_try:
          type: string
        error:
          type: string
      required:
      - id
      - kind
      - about
      - attempts
      - next_try
      - error
    Finalist:
      title: Finalist
      description: A win is a point and a draw a half. Equals share a rank. `forfeits`
        are among `losses`.
      type: object
      properties:
        rank:
          type: integer
        player:
          type: string
        name:
          type: string
        author:
          type: string
        author_name:
          type: string
        points:
          type: number
        games:
          type: integer
        wins:
          type: integer
        draws:
          type: integer
        losses:
          type: integer
        forfeits:
          type: integer
        grace_seconds_left:
          type: integer
      required:
      - rank
      - player
      - name
      - author
      - author_name
      - points
      - games
      - wins
      - draws
      - losses
      - forfeits
      - grace_seconds_left
    Finding:
      title: Finding
      description: '`text` can be read out. A wrong score is proved by the audit''s
        `arithmetic`.'
      type: object
      properties:
        kind:
          enum:
          - bad_bid
          - bad_pass
          - false_meld
          - missed_meld
          - out_of_turn
          - renege
          - wrong_score
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        seat:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
          default: null
        side:
          anyOf:
          - enum:
            - E
            - EW
            - N
            - NS
            - S
          - type: 'null'
          default: null
        trick:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        card:
          anyOf:
          - enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
          - type: 'null'
          default: null
        proof:
          anyOf:
          - $ref: '#/components/schemas/Proof'
          - type: 'null'
          default: null
        evidence:
          anyOf:
          - $ref: '#/components/schemas/Evidence'
          - type: 'null'
          default: null
        option:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        text:
          type: string
      required:
      - kind
      - text
    Fit:
      title: Fit
      description: 'The `average` fit in a hand, that of the best `honest` bots, and
        how far apart they are.


        `beyond` is in standard errors of those bots'' average over as many hands.'
      type: object
      properties:
        average:
          type: number
        honest:
          type: number
        beyond:
          type: number
      required:
      - average
      - honest
      - beyond
    Flight:
      title: Flight
      description: 'A contest of its own in the last stage, for the next `size` from
        the stage before.


        The last flight may have no `size`, and takes all the rest. In a knockout
        stage, `format` may

        name the other kind of knockout.'
      type: object
      properties:
        size:
          anyOf:
          - type: integer
            minimum: 2
            maximum: 4096
          - type: 'null'
          default: null
        format:
          anyOf:
          - enum:
            - double_elimination
            - mitchell
            - progressive
            - progressive_partnerships
            - rotation
            - round_robin
            - single_elimination
            - swiss
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Forecast:
      title: Forecast
      type: object
      properties:
        pool:
          type: string
        sides:
          type: array
          items:
            $ref: '#/components/schemas/SideForecast'
      required:
      - pool
      - sides
    GameCreated:
      title: GameCreated
      type: object
      properties:
        type:
          enum:
          - game_created
        setup:
          $ref: '#/components/schemas/Setup'
        revision:
          type: integer
      required:
      - type
      - setup
      - revision
    GameEnded:
      title: GameEnded
      description: After a ruling there may be another of these. The last one stands.
      type: object
      properties:
        type:
          enum:
          - game_ended
        ending:
          enum:
          - abandoned
          - better_seed
          - cancelled
          - forfeit
          - hand_limit
          - hands
          - no_show
          - target
          - time
        hand:
          type: integer
        winner:
          anyOf:
          - enum:
            - E
            - EW
            - N
            - NS
            - S
          - type: 'null'
        scores:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            type: integer
        forfeited_by:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
          default: null
      required:
      - type
      - ending
      - hand
      - winner
      - scores
    GameEvent:
      anyOf:
      - $ref: '#/components/schemas/GameCreated'
      - $ref: '#/components/schemas/SeatAccepted'
      - $ref: '#/components/schemas/SecretCommitted'
      - $ref: '#/components/schemas/DealsShared'
      - $ref: '#/components/schemas/GameUnveiled'
      - $ref: '#/components/schemas/EntropyAdded'
      - $ref: '#/components/schemas/CutDrawn'
      - $ref: '#/components/schemas/HandStarted'
      - $ref: '#/components/schemas/CardsDealt'
      - $ref: '#/components/schemas/BidMade'
      - $ref: '#/components/schemas/Passed'
      - $ref: '#/components/schemas/Bunched'
      - $ref: '#/components/schemas/MisdealCalled'
      - $ref: '#/components/schemas/AuctionWon'
      - $ref: '#/components/schemas/WidowTaken'
      - $ref: '#/components/schemas/TrumpNamed'
      - $ref: '#/components/schemas/CardsGiven'
      - $ref: '#/components/schemas/MeldShown'
      - $ref: '#/components/schemas/WentSet'
      - $ref: '#/components/schemas/CardPlayed'
      - $ref: '#/components/schemas/TrickWon'
      - $ref: '#/components/schemas/RenegeCalled'
      - $ref: '#/components/schemas/RenegeFound'
      - $ref: '#/components/schemas/HandScored'
      - $ref: '#/components/schemas/HandVoided'
      - $ref: '#/components/schemas/HandOpened'
      - $ref: '#/components/schemas/TimedOut'
      - $ref: '#/components/schemas/ClockCredited'
      - $ref: '#/components/schemas/RemarkMade'
      - $ref: '#/components/schemas/GamePaused'
      - $ref: '#/components/schemas/GameUnpaused'
      - $ref: '#/components/schemas/TimeCalled'
      - $ref: '#/components/schemas/RulingApplied'
      - $ref: '#/components/schemas/GameResumed'
      - $ref: '#/components/schemas/GameRestored'
      - $ref: '#/components/schemas/SeatShared'
      - $ref: '#/components/schemas/BackupDownloaded'
      - $ref: '#/components/schemas/GameEnded'
      discriminator:
        propertyName: type
        mapping:
          game_created: '#/components/schemas/GameCreated'
          seat_accepted: '#/components/schemas/SeatAccepted'
          secret_committed: '#/components/schemas/SecretCommitted'
          deals_shared: '#/components/schemas/DealsShared'
          game_unveiled: '#/components/schemas/GameUnveiled'
          entropy_added: '#/components/schemas/EntropyAdded'
          cut_drawn: '#/components/schemas/CutDrawn'
          hand_started: '#/components/schemas/HandStarted'
          cards_dealt: '#/components/schemas/CardsDealt'
          bid_made: '#/components/schemas/BidMade'
          passed: '#/components/schemas/Passed'
          bunched: '#/components/schemas/Bunched'
          misdeal_called: '#/components/schemas/MisdealCalled'
          auction_won: '#/components/schemas/AuctionWon'
          widow_taken: '#/components/schemas/WidowTaken'
          trump_named: '#/components/schemas/TrumpNamed'
          cards_given: '#/components/schemas/CardsGiven'
          meld_shown: '#/components/schemas/MeldShown'
          went_set: '#/components/schemas/WentSet'
          card_played: '#/components/schemas/CardPlayed'
          trick_won: '#/components/schemas/TrickWon'
          renege_called: '#/components/schemas/RenegeCalled'
          renege_found: '#/components/schemas/RenegeFound'
          hand_scored: '#/components/schemas/HandScored'
          hand_voided: '#/components/schemas/HandVoided'
          hand_opened: '#/components/schemas/HandOpened'
          timed_out: '#/components/schemas/TimedOut'
          clock_credited: '#/components/schemas/ClockCredited'
          remark_made: '#/components/schemas/RemarkMade'
          game_paused: '#/components/schemas/GamePaused'
          game_unpaused: '#/components/schemas/GameUnpaused'
          time_called: '#/components/schemas/TimeCalled'
          ruling_applied: '#/components/schemas/RulingApplied'
          game_resumed: '#/components/schemas/GameResumed'
          game_restored: '#/components/schemas/GameRestored'
          seat_shared: '#/components/schemas/SeatShared'
          backup_downloaded: '#/components/schemas/BackupDownloaded'
          game_ended: '#/components/schemas/GameEnded'
    GameLuck:
      title: GameLuck
      description: The hands that count so far, and their sums. `score` includes any
        points from rulings.
      type: object
      properties:
        hands:
          type: array
          items:
            $ref: '#/components/schemas/HandLuck'
        luck:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            type: integer
        score:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            type: integer
      required:
      - hands
      - luck
      - score
    GamePaused:
      title: GamePaused
      description: The tournament is paused, or this game's match has to wait.
      type: object
      properties:
        type:
          enum:
          - game_paused
      required:
      - type
    GameRead:
      title: GameRead
      description: '`winner` is a place in `sides`, or null for a draw.'
      type: object
      properties:
        row:
          type: integer
        date:
          type: string
          format: date
        sides:
          type: array
          items:
            type: array
            items:
              type: string
        scores:
          type: array
          items:
            type: integer
        winner:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - row
      - date
      - sides
      - scores
      - winner
    GameRestored:
      title: GameRestored
      description: The host went back to a backup. What followed it is lost, and play
        goes on from `turn`.
      type: object
      properties:
        type:
          enum:
          - game_restored
        backup_at:
          type: integer
        turn:
          type: integer
      required:
      - type
      - backup_at
      - turn
    GameResumed:
      title: GameResumed
      description: A ruling left the game with no winner. The clock waits this long
        for the players.
      type: object
      properties:
        type:
          enum:
          - game_resumed
        wait_seconds:
          type: integer
          default: 0
      required:
      - type
    GameSummary:
      title: GameSummary
      description: '`ending` is null while the game goes on. Twins show no score until
        both have ended.'
      type: object
      properties:
        id:
          type: string
        seats:
          type: object
          propertyNames:
            enum:
            - E
            - N
            - S
            - W
          additionalProperties:
            type: string
        scores:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            type: integer
        winner:
          anyOf:
          - enum:
            - E
            - EW
            - N
            - NS
            - S
          - type: 'null'
        ending:
          anyOf:
          - enum:
            - abandoned
            - better_seed
            - cancelled
            - forfeit
            - hand_limit
            - hands
            - no_show
            - target
            - time
          - type: 'null'
        tournament:
          anyOf:
          - type: string
          - type: 'null'
        ladder:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - id
      - seats
      - scores
      - winner
      - ending
      - tournament
    GameUnpaused:
      title: GameUnpaused
      description: The turn that was interrupted starts afresh.
      type: object
      properties:
        type:
          enum:
          - game_unpaused
      required:
      - type
    GameUnveiled:
      title: GameUnveiled
      description: This game and its twin have both ended, so anybody may see them.
      type: object
      properties:
        type:
          enum:
          - game_unveiled
      required:
      - type
    Give:
      title: Give
      description: Pass cards to the bidder, return them, or bury them.
      type: object
      properties:
        type:
          enum:
          - give
        cards:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
          maxItems: 20
        entropy:
          description: Any text, to be mixed into the next deal.
          type: string
          maxLength: 256
          default: ''
      required:
      - type
      - cards
      additionalProperties: false
    GoSet:
      title: GoSet
      description: Concede the hand instead of making the first lead.
      type: object
      properties:
        type:
          enum:
          - go_set
        entropy:
          description: Any text, to be mixed into the next deal.
          type: string
          maxLength: 256
          default: ''
      required:
      - type
      additionalProperties: false
    HandLuck:
      title: HandLuck
      description: What each side's cards were worth in one hand, and what it scored.
      type: object
      properties:
        hand:
          type: integer
        luck:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            type: integer
        score:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            type: integer
      required:
      - hand
      - luck
      - score
    HandOpened:
      title: HandOpened
      description: From here on, anyone may see all of this hand.
      type: object
      properties:
        type:
          enum:
          - hand_opened
        hand:
          type: integer
        secret:
          type: string
      required:
      - type
      - hand
      - secret
    HandScored:
      title: HandScored
      type: object
      properties:
        type:
          enum:
          - hand_scored
        hand:
          type: integer
        outcome:
          enum:
          - made
          - no_marriage
          - renege
          - set
          - short_meld
          - went_set
        sides:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            $ref: '#/components/schemas/SideScore'
      required:
      - type
      - hand
      - outcome
      - sides
    HandStarted:
      title: HandStarted
      type: object
      properties:
        type:
          enum:
          - hand_started
        hand:
          type: integer
        dealer:
          enum:
          - E
          - N
          - S
          - W
        revision:
          type: integer
      required:
      - type
      - hand
      - dealer
      - revision
    HandVoided:
      title: HandVoided
      description: A `no_show` that nobody forfeits is one at which no side was all
        there.
      type: object
      properties:
        type:
          enum:
          - hand_voided
        hand:
          type: integer
        reason:
          enum:
          - abandoned
          - cancelled
          - misdeal
          - no_bid
          - no_show
          - restored
          - ruling
        forfeited_by:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
          default: null
      required:
      - type
      - hand
      - reason
    HeadToHead:
      title: HeadToHead
      description: An entry's games with `opponent` on the other side.
      type: object
      properties:
        opponent:
          type: string
        name:
          type: string
        games:
          type: integer
        wins:
          type: integer
        draws:
          type: integer
        losses:
          type: integer
      required:
      - opponent
      - name
      - games
      - wins
      - draws
      - losses
    Health:
      title: Health
      type: object
      properties:
        status:
          enum:
          - ok
      required:
      - status
    HouseRules:
      title: HouseRules
      description: A preset, or rules `saved` under a name, with some options changed.
      type: object
      properties:
        preset:
          enum:
          - auction
          - classic
          - double-deck
          - hayward
          - standard
        players:
          description: Four play as two partnerships; three play alone, with a widow.
          enum:
          - 3
          - 4
        deck:
          description: Single is two of each card (48); double is four of each, without
            nines (80).
          enum:
          - double
          - single
        first_dealer:
          description: The first dealer wins a cut, or the host may name one.
          enum:
          - cut
          - host
        packet:
          description: Cards are dealt this many at a time.
          enum:
          - 3
          - 4
        misdeal_nines:
          description: A player with this many nines may void the deal; 0 turns that
            off.
          type: integer
          minimum: 0
          maximum: 8
        min_bid:
          description: The lowest bid.
          type: integer
          minimum: 1
          maximum: 100000
        max_bid:
          description: The highest bid.
          type: integer
          minimum: 1
          maximum: 100000
        bid_step:
          description: A bid is a multiple of this.
          type: integer
          minimum: 1
          maximum: 1000
        min_raise:
          description: A bid tops the last by at least this.
          type: integer
          minimum: 1
          maximum: 1000
        big_bids_above:
          description: Bids above this go by big_bid_step instead; 0 turns that off.
          type: integer
          minimum: 0
          maximum: 100000
        big_bid_step:
          description: A bid above big_bids_above is a multiple of this.
          type: integer
          minimum: 1
          maximum: 1000
        all_pass:
          description: With no bid, the dealer is stuck with the contract, or the
            next dealer deals.
          enum:
          - dealer_stuck
          - redeal
        stuck_bid:
          description: A stuck dealer's bid, if it is below min_bid; 0 turns that
            off.
          type: integer
          minimum: 0
          maximum: 100000
        bid_or_bunch:
          description: 'Before any bid, a player may say bunch: a pass unless somebody
            then bids.'
          type: boolean
        trump_needs_marriage:
          description: Trump must be a suit in which the bidder holds a marriage.
          type: boolean
        pass_cards:
          description: The bidder's partner passes this many cards and gets as many
            back.
          type: integer
          minimum: 0
          maximum: 100
        meld:
          anyOf:
          - enum:
            - double_deck
            - doubled
            - plain
          - $ref: '#/components/schemas/MeldOverrides'
        bigamous_marriages:
          description: K K Q or K Q Q of a suit counts as two marriages.
          type: boolean
        run_extras:
          description: Beside a single run, each spare king or queen of trump is a
            royal marriage.
          type: boolean
        run_adds_marriage:
          description: The king and queen inside a run also count as a royal marriage.
          type: boolean
        go_set:
          description: After the meld, the bidder may concede instead of leading.
          type: boolean
        must_beat:
          description: 'A player must beat the best card if able: in every suit, or
            only in trump.'
          enum:
          - always
          - trump_only
        head_after_trump:
          description: A player must go higher in the suit led even when the trick
            is trumped.
          type: boolean
        renege_penalty:
          description: A renege gives that trick and the rest to the other side, or
            sets the offenders.
          enum:
          - remaining_tricks
          - set
        table_talk:
          description: Remarks are heard at once; otherwise they are held until the
            hand is over.
          type: boolean
        counters:
          description: 'What cards won in tricks are worth: simple (A, T, K 10 each),
            old (11, 10, 4, 3, 2), fives (A, T 10; K, Q 5) or ones (A, T, K 1 each,
            and 2 for the last trick).'
          enum:
          - fives
          - old
          - ones
          - simple
        round_to:
          description: A hand's totals are rounded to this, after the bid is tested.
          type: integer
          minimum: 1
          maximum: 100
        set_penalty:
          description: Set bidders lose the bid, or score nothing while their opponents
            add it.
          enum:
          - bid_to_opponents
          - minus_bid
        save_meld:
          description: 'What a side must take to keep its meld: nothing, a counter
            when defending a set bid, a counter, a trick, or save_minimum in both
            meld and tricks.'
          enum:
          - always
          - counter
          - counter_when_set
          - minimum
          - trick
        save_minimum:
          description: The meld and trick points needed when save_meld is minimum.
          type: integer
          minimum: 0
          maximum: 1000
        target:
          description: The score that ends the game.
          type: integer
          minimum: 1
          maximum: 100000
        hands:
          description: The game is exactly this many scored hands; 0 plays to the
            target.
          type: integer
          minimum: 0
          maximum: 200
        hand_limit:
          description: After this many deals the higher total wins, so every game
            ends.
          type: integer
          minimum: 1
          maximum: 200
        scale:
          description: With tens, people read and type figures without the last zero.
          enum:
          - full
          - tens
        saved:
          pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
          type: string
          maxLength: 200
          minLength: 1
      required: []
      additionalProperties: false
    Ladder:
      title: Ladder
      description: 'On a `trusted` ladder each deal is played twice, with the sides
        swapped.


        Only a competition has a `stage`.'
      type: object
      properties:
        rules:
          $ref: '#/components/schemas/Rules'
        mode:
          enum:
          - individual
          - pairs
          default: individual
        trusted:
          type: boolean
          default: false
        clock:
          $ref: '#/components/schemas/TimeControl'
          default:
            move_seconds: 10
            bank_seconds: 30
        id:
          type: string
        name:
          type: string
        director:
          type: string
        status:
          enum:
          - closed
          - paused
          - running
        stage:
          anyOf:
          - enum:
            - final
            - finished
            - practice
          - type: 'null'
      required:
      - rules
      - id
      - name
      - director
      - status
      - stage
    LadderEntry:
      title: LadderEntry
      description: '`rating` and its 95% interval, from `low` to `high`, are null
        before any result.


        `rank` goes by `low`, in whole points, and equals share it. It is null before
        30 games.'
      type: object
      properties:
        player:
          type: string
        name:
          type: string
        owner:
          anyOf:
          - type: string
          - type: 'null'
        status:
          enum:
          - away
          - house
          - left
          - present
        games_at_once:
          description: 0 for a bot that left or was never entered.
          type: integer
        open_games:
          type: integer
        rank:
          anyOf:
          - type: integer
          - type: 'null'
        rating:
          anyOf:
          - type: number
          - type: 'null'
        low:
          anyOf:
          - type: number
          - type: 'null'
        high:
          anyOf:
          - type: number
          - type: 'null'
        games:
          type: integer
        wins:
          type: integer
        draws:
          type: integer
        losses:
          type: integer
      required:
      - player
      - name
      - owner
      - status
      - games_at_once
      - open_games
      - rank
      - rating
      - low
      - high
      - games
      - wins
      - draws
      - losses
    Line:
      title: Line
      description: 'What is added to the figure as played, by side, and why.


        `record` is the hand that a penalty is for, and `side` the one that forfeits.'
      type: object
      properties:
        type:
          enum:
          - adjust
          - forfeit
          - penalty
          - void
        points:
          type: array
          items:
            type: integer
        dispute:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        hand:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        record:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        side:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - type
      - points
    LogEntry:
      title: LogEntry
      description: '`actor` gave the command that led to the event, and `by` is their
        name.'
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
        actor:
          type: string
        by:
          type: string
        type:
          type: string
        text:
          type: string
        body:
          type: object
      required:
      - version
      - at
      - actor
      - by
      - type
      - text
      - body
    LoggedEvent:
      title: LoggedEvent
      description: A sealed event has null for `body` and `salt` until its hand opens.
      type: object
      properties:
        version:
          type: integer
        type:
          type: string
        at:
          description: Milliseconds since 1970, UTC.
          type: integer
        actor:
          type: string
        sealed:
          type: boolean
        body:
          anyOf:
          - $ref: '#/components/schemas/GameEvent'
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        hash:
          type: string
      required:
      - version
      - type
      - at
      - actor
      - sealed
      - body
      - salt
      - digest
      - hash
      additionalProperties: false
    MatchGame:
      title: MatchGame
      description: '`players` are those who sat down to it. `report` is a score that
        does not count yet.


        With real cards, `scores` are the figure as `played` plus the `lines`. While
        `disputes` await a

        ruling, a side''s different figure is one of the `offers`. `forfeited_by`
        is a side that lost

        it by timing out, by walking out, or by a ruling.'
      type: object
      properties:
        players:
          type: array
          items:
            type: array
            items:
              type: string
        scores:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
        winner:
          anyOf:
          - type: integer
          - type: 'null'
        hands:
          type: array
          items:
            $ref: '#/components/schemas/ScoredHand'
        report:
          anyOf:
          - $ref: '#/components/schemas/Report'
          - type: 'null'
        played:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
        offers:
          type: array
          items:
            $ref: '#/components/schemas/Report'
        disputes:
          type: array
          items:
            type: string
        forfeited_by:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - players
      - scores
      - winner
      - hands
      - report
      - played
      - lines
      - offers
      - disputes
      - forfeited_by
    MatchResult:
      title: MatchResult
      type: object
      properties:
        scores:
          anyOf:
          - type: array
            items:
              type: integer
              minimum: -1000000
              maximum: 1000000
            maxItems: 3
            minItems: 2
          - type: 'null'
          default: null
        winner:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 2
          - type: 'null'
          default: null
        game:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9
          - type: 'null'
          default: null
        hands:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/WrittenHand'
            maxItems: 250
          - type: 'null'
          default: null
        final:
          description: These hands are all, though they stop short.
          type: boolean
          default: false
        version:
          anyOf:
          - description: The match's, as it was read. A change since then gives `stale`.
            type: integer
            minimum: 0
          - type: 'null'
          default: null
        includes_rulings:
          anyOf:
          - description: 'Answers `ruled_total`: these are totals after rulings, or
              as played.'
            type: boolean
          - type: 'null'
          default: null
        match:
          type: string
          maxLength: 64
          minLength: 1
      required:
      - match
      additionalProperties: false
    MatchView:
      title: MatchView
      description: 'A side is empty while it is to be decided, and also opposite a
        bye; `bye` tells which.


        `scores` add up the finished games. `games` has the ids of those played online.
        `held_by`

        are the disputed matches that it waits for. Send `version` with a change,
        to have it refused if

        somebody else''s came first. `players` sat down to its last game, or have
        its chairs.

        `forfeited` are the sides that lost it by a forfeit of any kind. While the
        standings are kept at

        the desk, another table''s match is `hidden`, and says nothing of how it came
        out.'
      type: object
      properties:
        id:
          type: string
        version:
          type: integer
        stage:
          type: integer
        round:
          type: integer
        group:
          anyOf:
          - type: integer
          - type: 'null'
        flight:
          anyOf:
          - type: integer
          - type: 'null'
        bracket:
          anyOf:
          - enum:
            - final
            - losers
            - reset
            - third_place
            - winners
          - type: 'null'
        table:
          anyOf:
          - type: integer
          - type: 'null'
        status:
          enum:
          - done
          - ready
          - waiting
        sides:
          type: array
          items:
            type: array
            items:
              type: string
        players:
          type: array
          items:
            type: array
            items:
              type: string
        bye:
          type: boolean
        held:
          type: boolean
        held_by:
          type: array
          items:
            type: string
        scores:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
        winner:
          anyOf:
          - type: integer
          - type: 'null'
        absent:
          type: array
          items:
            type: string
        forfeited:
          type: array
          items:
            type: integer
        winner_to:
          anyOf:
          - $ref: '#/components/schemas/Slot'
          - type: 'null'
        loser_to:
          anyOf:
          - $ref: '#/components/schemas/Slot'
          - type: 'null'
        deadline:
          anyOf:
          - type: string
          - type: 'null'
        time_called:
          type: boolean
        games:
          type: array
          items:
            type: string
        results:
          type: array
          items:
            $ref: '#/components/schemas/MatchGame'
        hidden:
          type: boolean
          default: false
      required:
      - id
      - version
      - stage
      - round
      - group
      - flight
      - bracket
      - table
      - status
      - sides
      - players
      - bye
      - held
      - held_by
      - scores
      - winner
      - absent
      - forfeited
      - winner_to
      - loser_to
      - deadline
      - time_called
      - games
      - results
    Meld:
      title: Meld
      type: object
      properties:
        name:
          enum:
          - aces_around
          - dix
          - jacks_around
          - kings_around
          - marriage
          - pinochle
          - queens_around
          - royal_marriage
          - run
        times:
          type: integer
        points:
          type: integer
        cards:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
      required:
      - name
      - times
      - points
      - cards
    MeldCount:
      title: MeldCount
      description: A hand's melds, and the cards that go on the table to show them.
      type: object
      properties:
        total:
          type: integer
        melds:
          type: array
          items:
            $ref: '#/components/schemas/Meld'
        cards:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
      required:
      - total
      - melds
      - cards
    MeldOverrides:
      title: MeldOverrides
      description: A meld's value, or its values for once, twice and so on.
      type: object
      properties:
        run:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 100000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 100000
            maxItems: 4
            minItems: 1
        royal_marriage:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 100000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 100000
            maxItems: 4
            minItems: 1
        marriage:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 100000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 100000
            maxItems: 4
            minItems: 1
        dix:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 100000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 100000
            maxItems: 4
            minItems: 1
        aces_around:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 100000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 100000
            maxItems: 4
            minItems: 1
        kings_around:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 100000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 100000
            maxItems: 4
            minItems: 1
        queens_around:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 100000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 100000
            maxItems: 4
            minItems: 1
        jacks_around:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 100000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 100000
            maxItems: 4
            minItems: 1
        pinochle:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 100000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 100000
            maxItems: 4
            minItems: 1
      required: []
      additionalProperties: false
    MeldShown:
      title: MeldShown
      type: object
      properties:
        type:
          enum:
          - meld_shown
        melds:
          type: object
          propertyNames:
            enum:
            - E
            - N
            - S
            - W
          additionalProperties:
            $ref: '#/components/schemas/MeldCount'
      required:
      - type
      - melds
    MeldTable:
      title: MeldTable
      description: What each meld is worth when held once, twice, and so on.
      type: object
      properties:
        run:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 4
          minItems: 1
          default:
          - 150
          - 300
        royal_marriage:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 4
          minItems: 1
          default:
          - 40
          - 80
        marriage:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 4
          minItems: 1
          default:
          - 20
          - 40
        dix:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 4
          minItems: 1
          default:
          - 10
          - 20
        aces_around:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 4
          minItems: 1
          default:
          - 100
          - 200
        kings_around:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 4
          minItems: 1
          default:
          - 80
          - 160
        queens_around:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 4
          minItems: 1
          default:
          - 60
          - 120
        jacks_around:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 4
          minItems: 1
          default:
          - 40
          - 80
        pinochle:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 4
          minItems: 1
          default:
          - 40
          - 300
      required: []
      additionalProperties: false
    Member:
      title: Member
      description: A person, with what only directors may see. `merged` are their
        other records.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        director:
          type: boolean
        tags:
          type: array
          items:
            type: string
        notes:
          type: string
        former_names:
          type: array
          items:
            type: string
        merged:
          type: array
          items:
            $ref: '#/components/schemas/MergedRecord'
      required:
      - id
      - name
      - director
      - tags
      - notes
      - former_names
      - merged
    Merge:
      title: Merge
      type: object
      properties:
        into:
          description: The member who is kept.
          type: string
          maxLength: 64
          minLength: 1
      required:
      - into
      additionalProperties: false
    MergedRecord:
      title: MergedRecord
      description: Another record of a member, with the name and notes that it had.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        notes:
          type: string
        merged_at:
          type: string
      required:
      - id
      - name
      - notes
      - merged_at
    Misdeal:
      title: Misdeal
      description: Show the nines and have the hand dealt again.
      type: object
      properties:
        type:
          enum:
          - misdeal
        entropy:
          description: Any text, to be mixed into the next deal.
          type: string
          maxLength: 256
          default: ''
      required:
      - type
      additionalProperties: false
    MisdealCalled:
      title: MisdealCalled
      type: object
      properties:
        type:
          enum:
          - misdeal_called
        seat:
          enum:
          - E
          - N
          - S
          - W
        nines:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
      required:
      - type
      - seat
      - nines
    MoveRequest:
      title: MoveRequest
      type: object
      properties:
        turn:
          description: From the view that was answered.
          type: integer
          minimum: 0
          exclusiveMaximum: 2147483648
        move:
          anyOf:
          - $ref: '#/components/schemas/Bid'
          - $ref: '#/components/schemas/Pass'
          - $ref: '#/components/schemas/Bunch'
          - $ref: '#/components/schemas/Misdeal'
          - $ref: '#/components/schemas/NameTrump'
          - $ref: '#/components/schemas/Give'
          - $ref: '#/components/schemas/GoSet'
          - $ref: '#/components/schemas/Play'
          - $ref: '#/components/schemas/CallRenege'
          discriminator:
            propertyName: type
            mapping:
              bid: '#/components/schemas/Bid'
              pass: '#/components/schemas/Pass'
              bunch: '#/components/schemas/Bunch'
              misdeal: '#/components/schemas/Misdeal'
              trump: '#/components/schemas/NameTrump'
              give: '#/components/schemas/Give'
              go_set: '#/components/schemas/GoSet'
              play: '#/components/schemas/Play'
              call_renege: '#/components/schemas/CallRenege'
        seat:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
          default: null
      required:
      - turn
      - move
      additionalProperties: false
    NameTrump:
      title: NameTrump
      type: object
      properties:
        type:
          enum:
          - trump
        suit:
          enum:
          - C
          - D
          - H
          - S
        entropy:
          description: Any text, to be mixed into the next deal.
          type: string
          maxLength: 256
          default: ''
      required:
      - type
      - suit
      additionalProperties: false
    Namesake:
      title: Namesake
      description: A member whose name is like another.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
      required:
      - id
      - name
    NewAdjustment:
      title: NewAdjustment
      description: '`points` are in full, and below zero for a penalty. The `reason`
        is shown to everybody.


        With no `stage`, it is for the one that gives the entrant''s present place.'
      type: object
      properties:
        points:
          examples:
          - -50
          type: integer
          minimum: -100000
          maximum: 100000
        reason:
          pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
          type: string
          maxLength: 200
          minLength: 1
        stage:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 8
          - type: 'null'
          default: null
        confirm:
          description: Lets this void results that have been played.
          type: boolean
          default: false
      required:
      - points
      - reason
      additionalProperties: false
    NewAppeal:
      title: NewAppeal
      type: object
      properties:
        grounds:
          type: string
          maxLength: 2000
          minLength: 1
        side:
          description: From a director who acts for a side.
          anyOf:
          - enum:
            - E
            - EW
            - N
            - NS
            - S
          - type: 'null'
          default: null
      required:
      - grounds
      additionalProperties: false
    NewCompetition:
      title: NewCompetition
      description: Each bot plays both seats of a side. Unless it is `open`, the director
        admits each author.
      type: object
      properties:
        name:
          pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
          type: string
          maxLength: 200
          minLength: 1
        deadline:
          description: When the final begins.
          type: string
          format: date-time
        games:
          description: Between each two finalists.
          type: integer
          minimum: 1
          maximum: 1000
          default: 40
        grace_seconds:
          description: A finalist's time away, in all.
          type: integer
          minimum: 0
          maximum: 86400
          default: 300
        open:
          type: boolean
          default: false
        trusted:
          description: Play each deal twice, sides swapped.
          type: boolean
          default: false
        rules:
          anyOf:
          - enum:
            - auction
            - classic
            - double-deck
            - hayward
            - standard
          - $ref: '#/components/schemas/RuleOverrides'
          default: standard
        clock:
          $ref: '#/components/schemas/TimeControl'
          default:
            move_seconds: 10
            bank_seconds: 30
      required:
      - name
      - deadline
      additionalProperties: false
    NewDeadline:
      title: NewDeadline
      type: object
      properties:
        deadline:
          description: When the final begins.
          type: string
          format: date-time
      required:
      - deadline
      additionalProperties: false
    NewDispute:
      title: NewDispute
      description: With no `hand`, it is the result that is disputed.
      type: object
      properties:
        complaint:
          type: string
          maxLength: 2000
          minLength: 1
        hand:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 250
          - type: 'null'
          default: null
        side:
          description: From a director who acts for a side.
          anyOf:
          - enum:
            - E
            - EW
            - N
            - NS
            - S
          - type: 'null'
          default: null
      required:
      - complaint
      additionalProperties: false
    NewEntrant:
      title: NewEntrant
      description: 'One player or a partnership, as the format needs. One with a `table`
        never leaves it.


        A latecomer plays from the next round, or `from_round`. Players who had left
        come back.'
      type: object
      properties:
        players:
          type: array
          items:
            examples:
            - house:steady
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 2
          minItems: 1
        name:
          anyOf:
          - pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
            type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        seed:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 4096
          - type: 'null'
          default: null
        table:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 4096
          - type: 'null'
          default: null
        from_round:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: 'null'
          default: null
      required:
      - players
      additionalProperties: false
    NewForfeit:
      title: NewForfeit
      description: The entrants who did not play. With none, a forfeit is taken back.
      type: object
      properties:
        absent:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 4
        version:
          anyOf:
          - description: The match's, as it was read. A change since then gives `stale`.
            type: integer
            minimum: 0
          - type: 'null'
          default: null
        confirm:
          description: Lets this void results that have been played.
          type: boolean
          default: false
      required:
      - absent
      additionalProperties: false
    NewGame:
      title: NewGame
      type: object
      properties:
        seats:
          $ref: '#/components/schemas/Seats'
        rules:
          anyOf:
          - enum:
            - auction
            - classic
            - double-deck
            - hayward
            - standard
          - $ref: '#/components/schemas/RuleOverrides'
          default: standard
        enforcement:
          enum:
          - strict
          - table
          default: strict
        rated:
          type: boolean
          default: false
        pool:
          anyOf:
          - description: A rating pool that a host has added.
            type: string
            maxLength: 40
            minLength: 1
          - type: 'null'
          default: null
        clock:
          anyOf:
          - $ref: '#/components/schemas/TimeControl'
          - type: 'null'
          default: null
        dealer:
          description: Where the rules let the host choose.
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
          default: null
      required:
      - seats
      additionalProperties: false
    NewLadder:
      title: NewLadder
      description: A bot has one seat on an `individual` ladder, and both seats of
        a side in `pairs`.
      type: object
      properties:
        name:
          pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
          type: string
          maxLength: 200
          minLength: 1
        mode:
          enum:
          - individual
          - pairs
          default: individual
        trusted:
          description: In `pairs`, play each deal twice.
          type: boolean
          default: false
        rules:
          anyOf:
          - enum:
            - auction
            - classic
            - double-deck
            - hayward
            - standard
          - $ref: '#/components/schemas/RuleOverrides'
          default: standard
        clock:
          $ref: '#/components/schemas/TimeControl'
          default:
            move_seconds: 10
            bank_seconds: 30
      required:
      - name
      additionalProperties: false
    NewLink:
      title: NewLink
      type: object
      properties:
        player:
          anyOf:
          - examples:
            - house:steady
            type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    NewMatchDispute:
      title: NewMatchDispute
      description: In a best of N, `game` says which is meant. With none it is the
        latest.
      type: object
      properties:
        complaint:
          type: string
          maxLength: 2000
          minLength: 1
        hand:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 250
          - type: 'null'
          default: null
        side:
          description: From a director who acts for a side.
          anyOf:
          - enum:
            - E
            - EW
            - N
            - NS
            - S
          - type: 'null'
          default: null
        game:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9
          - type: 'null'
          default: null
      required:
      - complaint
      additionalProperties: false
    NewName:
      title: NewName
      description: '`similar` are other names that may be meant. There is no `id`
        in a preview.'
      type: object
      properties:
        name:
          type: string
        id:
          anyOf:
          - type: string
          - type: 'null'
        games:
          type: integer
        similar:
          type: array
          items:
            type: string
      required:
      - name
      - id
      - games
      - similar
    NewPlayer:
      title: NewPlayer
      description: A bot's owner is whoever adds it, unless the administrator names
        another.
      type: object
      properties:
        name:
          pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
          type: string
          maxLength: 200
          minLength: 1
        kind:
          enum:
          - bot
          - human
          default: human
        owner:
          anyOf:
          - examples:
            - house:steady
            type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          default: null
        director:
          type: boolean
          default: false
      required:
      - name
      additionalProperties: false
    NewPlayoff:
      title: NewPlayoff
      description: The best `size` go on. For a partnership format, lone players are
        paired best with last.
      type: object
      properties:
        format:
          enum:
          - double_elimination
          - mitchell
          - progressive
          - progressive_partnerships
          - rotation
          - round_robin
          - single_elimination
          - swiss
          default: single_elimination
        rounds:
          description: A knockout plays as many as it needs.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: 'null'
          default: null
        best_of:
          enum:
          - 1
          - 3
          - 5
          - 7
          - 9
          default: 1
        third_place:
          description: For single_elimination.
          type: boolean
          default: false
        reset:
          description: 'For double_elimination: the unbeaten finalist must lose twice.'
          type: boolean
          default: true
        cycles:
          description: 'For round_robin: times round.'
          enum:
          - 1
          - 2
          default: 1
        groups:
          description: For round_robin.
          type: integer
          minimum: 1
          maximum: 512
          default: 1
        advance:
          description: How many go on to the next stage, from all groups together.
          anyOf:
          - type: integer
            minimum: 2
            maximum: 4096
          - type: 'null'
          default: null
        rank_by:
          anyOf:
          - enum:
            - points
            - wins
          - type: 'null'
          default: null
        tie_breaks:
          anyOf:
          - type: array
            items:
              enum:
              - head_to_head
              - opponents_strength
              - point_difference
              - points_for
              - wins
            maxItems: 5
          - type: 'null'
          default: null
        bye:
          description: What a bye or a sit-out scores.
          anyOf:
          - enum:
            - own_average
            - round_average
            - win
          - type: integer
            minimum: 0
            maximum: 100000
          - type: 'null'
          default: null
        round_seconds:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 31536000
          - type: 'null'
          default: null
        flights:
          description: 'For the last stage: a championship, and the rest.'
          type: array
          items:
            $ref: '#/components/schemas/Flight'
          maxItems: 8
          default: []
        name:
          anyOf:
          - pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
            type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        size:
          type: integer
          minimum: 2
          maximum: 1024
          default: 8
        of:
          description: Which table. Left out, it is `partnerships` if every night
            had them.
          anyOf:
          - enum:
            - partnerships
            - players
          - type: 'null'
          default: null
        without:
          description: Players who cannot come, or who lost a tie.
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 1024
          default: []
      required: []
      additionalProperties: false
    NewPool:
      title: NewPool
      description: The name is the pool's id. `k` is for plain Elo, and `parameters`
        for the default model.
      type: object
      properties:
        name:
          pattern: ^[a-z0-9][a-z0-9-]{0,39}$
          type: string
        model:
          enum:
          - default
          - elo
          default: default
        k:
          anyOf:
          - type: number
            exclusiveMinimum: 0
            maximum: 400
          - type: 'null'
          default: null
        parameters:
          anyOf:
          - $ref: '#/components/schemas/Parameters'
          - type: 'null'
          default: null
        three_handed:
          type: boolean
          default: false
      required:
      - name
      additionalProperties: false
    NewPresence:
      title: NewPresence
      description: 'Leaving gives up the match at the table, unless it is `after_match`.


        A director may instead give `after_round`, the last round that is theirs,
        past or to come.'
      type: object
      properties:
        presence:
          enum:
          - expected
          - no_show
          - present
          - withdrawn
        after_match:
          type: boolean
          default: false
        after_round:
          anyOf:
          - description: 0 is before the first.
            type: integer
            minimum: 0
            maximum: 1000
          - type: 'null'
          default: null
      required:
      - presence
      additionalProperties: false
    NewReferee:
      title: NewReferee
      type: object
      properties:
        player:
          examples:
          - house:steady
          type: string
          maxLength: 64
          minLength: 1
      required:
      - player
      additionalProperties: false
    NewRemark:
      title: NewRemark
      type: object
      properties:
        text:
          type: string
          maxLength: 2000
          minLength: 1
        seat:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
          default: null
      required:
      - text
      additionalProperties: false
    NewReply:
      title: NewReply
      type: object
      properties:
        text:
          type: string
          maxLength: 2000
          minLength: 1
        side:
          description: From a director who acts for a side.
          anyOf:
          - enum:
            - E
            - EW
            - N
            - NS
            - S
          - type: 'null'
          default: null
      required:
      - text
      additionalProperties: false
    NewResult:
      title: NewResult
      description: 'A game''s totals as played in the order of the sides, or its `hands`
        so far, or both.


        `winner` is an index into the sides, for when the scores cannot tell. A best
        of N needs `game`.'
      type: object
      properties:
        scores:
          anyOf:
          - type: array
            items:
              type: integer
              minimum: -1000000
              maximum: 1000000
            maxItems: 3
            minItems: 2
          - type: 'null'
          default: null
        winner:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 2
          - type: 'null'
          default: null
        game:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9
          - type: 'null'
          default: null
        hands:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/WrittenHand'
            maxItems: 250
          - type: 'null'
          default: null
        final:
          description: These hands are all, though they stop short.
          type: boolean
          default: false
        version:
          anyOf:
          - description: The match's, as it was read. A change since then gives `stale`.
            type: integer
            minimum: 0
          - type: 'null'
          default: null
        includes_rulings:
          anyOf:
          - description: 'Answers `ruled_total`: these are totals after rulings, or
              as played.'
            type: boolean
          - type: 'null'
          default: null
        confirm:
          description: Lets this void results that have been played.
          type: boolean
          default: false
      required: []
      additionalProperties: false
    NewResults:
      title: NewResults
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/MatchResult'
          maxItems: 4096
          minItems: 1
        confirm:
          description: Lets this void results that have been played.
          type: boolean
          default: false
      required:
      - results
      additionalProperties: false
    NewRuling:
      title: NewRuling
      description: '`adjust` adds `points` to the sides'' scores. `seat` is at fault,
        and `forfeit` needs one.


        `penalty` falls on the first renege in the record unless `seat` and `trick`
        say otherwise.

        Where the dispute has several records, `record` says which. `played` is the
        real-card figure

        that the judge has looked at, and answers `figure_changed`.'
      type: object
      properties:
        type:
          enum:
          - adjust
          - forfeit
          - penalty
          - stands
          - void
        reason:
          type: string
          maxLength: 2000
          minLength: 1
        points:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            type: integer
            minimum: -100000
            maximum: 100000
          default: {}
        seat:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
          default: null
        trick:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 20
          - type: 'null'
          default: null
        record:
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          default: null
        played:
          anyOf:
          - type: array
            items:
              type: integer
              minimum: -1000000
              maximum: 1000000
            maxItems: 3
            minItems: 2
          - type: 'null'
          default: null
        confirm:
          description: Lets this void results that have been played.
          type: boolean
          default: false
      required:
      - type
      - reason
      additionalProperties: false
    NewSavedRules:
      title: NewSavedRules
      description: With `replace`, other rules that are saved under this name give
        way.
      type: object
      properties:
        name:
          pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
          type: string
          maxLength: 200
          minLength: 1
        rules:
          anyOf:
          - enum:
            - auction
            - classic
            - double-deck
            - hayward
            - standard
          - $ref: '#/components/schemas/HouseRules'
          default: standard
        replace:
          type: boolean
          default: false
      required:
      - name
      additionalProperties: false
    NewSeason:
      title: NewSeason
      description: '`average` is of a night''s points. A draw is half of one of the
        `wins`.'
      type: object
      properties:
        rank_by:
          enum:
          - average
          - place_points
          - points
          - wins
          default: points
        best:
          anyOf:
          - description: Only each player's best so many nights count.
            type: integer
            minimum: 1
            maximum: 1000
          - type: 'null'
          default: null
        minimum:
          anyOf:
          - description: The nights needed for a rank.
            type: integer
            minimum: 0
            maximum: 1000
          - type: 'null'
          default: null
        place_points:
          description: For first place, second and so on. Every later place gets the
            last figure. With none, the winner of a night of 12 gets 12, and the last
            gets 1.
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 200
          default: []
        name:
          pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
          type: string
          maxLength: 200
          minLength: 1
      required:
      - name
      additionalProperties: false
    NewSwap:
      title: NewSwap
      type: object
      properties:
        entrants:
          type: array
          minItems: 2
          maxItems: 2
          prefixItems:
          - type: string
            maxLength: 64
            minLength: 1
          - type: string
            maxLength: 64
            minLength: 1
        round:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: 'null'
          default: null
        confirm:
          description: Lets this void results that have been played.
          type: boolean
          default: false
      required:
      - entrants
      additionalProperties: false
    NewTally:
      title: NewTally
      description: 'By entrant, the score in each round of the current stage. Null
        is a round left as it is.


        `version` is the highest of any match that was read.'
      type: object
      properties:
        cards:
          type: object
          propertyNames:
            maxLength: 64
            minLength: 1
          additionalProperties:
            type: array
            items:
              anyOf:
              - type: integer
                minimum: -1000000
                maximum: 1000000
              - type: 'null'
            maxItems: 200
        version:
          anyOf:
          - description: The match's, as it was read. A change since then gives `stale`.
            type: integer
            minimum: 0
          - type: 'null'
          default: null
        includes_rulings:
          anyOf:
          - description: 'Answers `ruled_total`: these are totals after rulings, or
              as played.'
            type: boolean
          - type: 'null'
          default: null
        confirm:
          description: Lets this void results that have been played.
          type: boolean
          default: false
      required:
      - cards
      additionalProperties: false
    NewTournament:
      title: NewTournament
      description: Give `stages`; or for just one, give its `format`, `rounds` and
        the like beside `name`.
      type: object
      properties:
        format:
          enum:
          - double_elimination
          - mitchell
          - progressive
          - progressive_partnerships
          - rotation
          - round_robin
          - single_elimination
          - swiss
          default: single_elimination
        rounds:
          description: A knockout plays as many as it needs.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: 'null'
          default: null
        best_of:
          enum:
          - 1
          - 3
          - 5
          - 7
          - 9
          default: 1
        third_place:
          description: For single_elimination.
          type: boolean
          default: false
        reset:
          description: 'For double_elimination: the unbeaten finalist must lose twice.'
          type: boolean
          default: true
        cycles:
          description: 'For round_robin: times round.'
          enum:
          - 1
          - 2
          default: 1
        groups:
          description: For round_robin.
          type: integer
          minimum: 1
          maximum: 512
          default: 1
        advance:
          description: How many go on to the next stage, from all groups together.
          anyOf:
          - type: integer
            minimum: 2
            maximum: 4096
          - type: 'null'
          default: null
        rank_by:
          anyOf:
          - enum:
            - points
            - wins
          - type: 'null'
          default: null
        tie_breaks:
          anyOf:
          - type: array
            items:
              enum:
              - head_to_head
              - opponents_strength
              - point_difference
              - points_for
              - wins
            maxItems: 5
          - type: 'null'
          default: null
        bye:
          description: What a bye or a sit-out scores.
          anyOf:
          - enum:
            - own_average
            - round_average
            - win
          - type: integer
            minimum: 0
            maximum: 100000
          - type: 'null'
          default: null
        round_seconds:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 31536000
          - type: 'null'
          default: null
        flights:
          description: 'For the last stage: a championship, and the rest.'
          type: array
          items:
            $ref: '#/components/schemas/Flight'
          maxItems: 8
          default: []
        name:
          pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
          type: string
          maxLength: 200
          minLength: 1
        date:
          anyOf:
          - description: The club's own day. With none, it is the day on which it
              is started.
            type: string
            format: date
          - type: 'null'
          default: null
        season:
          description: The season in which it counts.
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          default: null
        rules:
          anyOf:
          - enum:
            - auction
            - classic
            - double-deck
            - hayward
            - standard
          - $ref: '#/components/schemas/HouseRules'
          default: standard
        play:
          enum:
          - cards
          - online
          default: online
        stages:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Stage'
            maxItems: 8
            minItems: 1
          - type: 'null'
          default: null
        seeding:
          enum:
          - draw
          - manual
          - rating
          default: manual
        tables:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 4096
          - type: 'null'
          default: null
        check_in:
          description: Only those checked in are drawn.
          type: boolean
          default: false
        pause_between_rounds:
          type: boolean
          default: false
        hold_clock:
          description: A timed round is seated, and its clock waits for `resume`.
          type: boolean
          default: false
        hide_standings:
          description: 'With real cards: only the desk sees the standings until the
            end.'
          type: boolean
          default: false
        enforcement:
          enum:
          - strict
          - table
          default: strict
        clock:
          $ref: '#/components/schemas/TimeControl'
          default:
            move_seconds: 30
            bank_seconds: 120
        rated:
          type: boolean
          default: true
        pool:
          anyOf:
          - description: A rating pool that a host has added.
            type: string
            maxLength: 40
            minLength: 1
          - type: 'null'
          default: null
        disputes:
          $ref: '#/components/schemas/DisputeTerms'
          default:
            file_seconds: 3600
            rule_seconds: 86400
            appeal_seconds: 3600
      required:
      - name
      additionalProperties: false
    NewVolunteer:
      title: NewVolunteer
      type: object
      properties:
        role:
          enum:
          - co_director
          - scorer
      required:
      - role
      additionalProperties: false
    NewsletterText:
      title: NewsletterText
      description: A `provisional` paragraph says in its own words why the results
        may still change.
      type: object
      properties:
        paragraph:
          type: string
        provisional:
          type: boolean
      required:
      - paragraph
      - provisional
    Night:
      title: Night
      description: 'A tournament counts once it is over. One that ended with nothing
        played is `cancelled`.


        An `imported` night has `other_figures` if the season is now ranked by something
        that its

        spreadsheet did not record. Its `date` is null unless its heading gave one.'
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        date:
          anyOf:
          - type: string
            format: date
          - type: 'null'
        imported:
          type: boolean
        status:
          enum:
          - cancelled
          - counted
          - open
          - other_figures
          - running
        in_dispute:
          type: boolean
          default: false
      required:
      - id
      - name
      - date
      - imported
      - status
    NightFigure:
      title: NightFigure
      description: What one night is worth. It is not `counted` if it is not among
        the best.
      type: object
      properties:
        night:
          type: string
        score:
          anyOf:
          - type: integer
          - type: number
        counted:
          type: boolean
      required:
      - night
      - score
      - counted
    NightRead:
      title: NightRead
      description: 'A night that was imported before is `corrected` or `unchanged`,
        and is never added twice.


        `taken_out` names those who had a figure for it, and have none in this sheet.'
      type: object
      properties:
        column:
          type: string
        name:
          type: string
        date:
          anyOf:
          - type: string
            format: date
          - type: 'null'
        entrants:
          type: integer
        change:
          enum:
          - added
          - corrected
          - unchanged
        taken_out:
          type: array
          items:
            type: string
          default: []
      required:
      - column
      - name
      - date
      - entrants
      - change
    NightsImport:
      title: NightsImport
      type: object
      properties:
        imported:
          type: boolean
        figures:
          enum:
          - place_points
          - places
          - points
          - wins
        nights:
          type: array
          items:
            $ref: '#/components/schemas/NightRead'
        rows:
          type: array
          items:
            $ref: '#/components/schemas/RowRead'
        new_players:
          type: array
          items:
            type: string
        errors:
          type: array
          items:
            $ref: '#/components/schemas/RowError'
        questions:
          type: array
          items:
            $ref: '#/components/schemas/meldhall_service.spreadsheets.reading.Question'
        reading:
          $ref: '#/components/schemas/Reading'
      required:
      - imported
      - figures
      - nights
      - rows
      - new_players
      - errors
      - questions
      - reading
    Option:
      title: Option
      type: object
      properties:
        name:
          type: string
        description:
          type: string
      required:
      - name
      - description
    OwnEntry:
      title: OwnEntry
      description: One name, or those of two partners, as the format needs.
      type: object
      properties:
        names:
          type: array
          items:
            pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
            type: string
            maxLength: 200
            minLength: 1
          maxItems: 2
          minItems: 1
        team:
          anyOf:
          - pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
            type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
      required:
      - names
      additionalProperties: false
    OwnPlayer:
      title: OwnPlayer
      description: Null is an administrator who does not play.
      type: object
      properties:
        player:
          anyOf:
          - examples:
            - house:steady
            type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
      required:
      - player
      additionalProperties: false
    Page_AuditedRecord_:
      title: Page[AuditedRecord]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/AuditedRecord'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_ConductReport_:
      title: Page[ConductReport]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ConductReport'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_DisputeSummary_:
      title: Page[DisputeSummary]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/DisputeSummary'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_Double_:
      title: Page[Double]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Double'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_EntrantView_:
      title: Page[EntrantView]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/EntrantView'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_FailingJob_:
      title: Page[FailingJob]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/FailingJob'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_GameSummary_:
      title: Page[GameSummary]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/GameSummary'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_HeadToHead_:
      title: Page[HeadToHead]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/HeadToHead'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_LadderEntry_:
      title: Page[LadderEntry]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LadderEntry'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_Ladder_:
      title: Page[Ladder]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Ladder'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_LogEntry_:
      title: Page[LogEntry]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LogEntry'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_LoggedEvent_:
      title: Page[LoggedEvent]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LoggedEvent'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_MatchView_:
      title: Page[MatchView]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/MatchView'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_Member_:
      title: Page[Member]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Member'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_Night_:
      title: Page[Night]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Night'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_PartnershipStanding_:
      title: Page[PartnershipStanding]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PartnershipStanding'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_PlayerStanding_:
      title: Page[PlayerStanding]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PlayerStanding'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_Player_:
      title: Page[Player]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Player'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_Pool_:
      title: Page[Pool]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Pool'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_PublicKey_:
      title: Page[PublicKey]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PublicKey'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_RatingChange_:
      title: Page[RatingChange]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/RatingChange'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_Rating_:
      title: Page[Rating]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Rating'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_Regular_:
      title: Page[Regular]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Regular'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_Remark_:
      title: Page[Remark]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_RestoreRecord_:
      title: Page[RestoreRecord]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/RestoreRecord'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_Season_:
      title: Page[Season]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Season'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_StandingView_:
      title: Page[StandingView]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/StandingView'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_TokenInfo_:
      title: Page[TokenInfo]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/TokenInfo'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_TournamentSummary_:
      title: Page[TournamentSummary]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/TournamentSummary'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Page_View_:
      title: Page[View]
      description: Send `next` back as `after` for the page that follows.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/View'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Parameters:
      title: Parameters
      description: The default model. What is left out has the value that was fitted
        to pinochle.
      type: object
      properties:
        sd:
          type: number
          minimum: 0
          maximum: 100000
          default: 50
        pair_sd:
          type: number
          minimum: 0
          maximum: 100000
          default: 20
        day:
          type: number
          minimum: 0
          maximum: 100000
          default: 1
        a:
          type: number
          minimum: 0
          maximum: 100000
          default: 50
        b:
          type: number
          minimum: 0
          maximum: 100000
          default: 454
        noise:
          type: number
          minimum: 1
          maximum: 100000
          default: 280
        unscored:
          type: number
          minimum: 0
          maximum: 100000
          default: 355
        unscored_noise:
          type: number
          minimum: 1
          maximum: 100000
          default: 347
        seed:
          type: number
          minimum: 0
          maximum: 1
          default: 0
        gap:
          type: number
          minimum: -100000
          maximum: 100000
          default: 0
        new_pair:
          type: number
          minimum: -100000
          maximum: 100000
          default: 0
        growth:
          type: number
          minimum: 0
          maximum: 100000
          default: 0
        growth_games:
          type: number
          minimum: 1
          maximum: 100000
          default: 5
        floor:
          type: boolean
          default: true
        luck_scale:
          type: number
          minimum: 0.01
          maximum: 100
          default: 0.94
        luck_noise:
          type: number
          minimum: 0.01
          maximum: 100
          default: 0.8
      required: []
      additionalProperties: false
    PartnershipStanding:
      title: PartnershipStanding
      description: As a player's standing, over the nights for which these two entered
        together.
      type: object
      properties:
        name:
          type: string
        rank:
          anyOf:
          - type: integer
          - type: 'null'
        score:
          anyOf:
          - type: integer
          - type: number
        played:
          type: integer
        nights:
          type: array
          items:
            $ref: '#/components/schemas/NightFigure'
        players:
          type: array
          items:
            type: string
      required:
      - name
      - rank
      - score
      - played
      - nights
      - players
    Pass:
      title: Pass
      description: Leave the auction.
      type: object
      properties:
        type:
          enum:
          - pass
        entropy:
          description: Any text, to be mixed into the next deal.
          type: string
          maxLength: 256
          default: ''
      required:
      - type
      additionalProperties: false
    Passed:
      title: Passed
      type: object
      properties:
        type:
          enum:
          - passed
        seat:
          enum:
          - E
          - N
          - S
          - W
      required:
      - type
      - seat
    Play:
      title: Play
      type: object
      properties:
        type:
          enum:
          - play
        card:
          enum:
          - 9C
          - 9D
          - 9H
          - 9S
          - AC
          - AD
          - AH
          - AS
          - JC
          - JD
          - JH
          - JS
          - KC
          - KD
          - KH
          - KS
          - QC
          - QD
          - QH
          - QS
          - TC
          - TD
          - TH
          - TS
        entropy:
          description: Any text, to be mixed into the next deal.
          type: string
          maxLength: 256
          default: ''
      required:
      - type
      - card
      additionalProperties: false
    Player:
      title: Player
      description: A record that is `merged_into` another counts as that player, and
        has their name.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        kind:
          enum:
          - bot
          - human
        owner:
          anyOf:
          - type: string
          - type: 'null'
        director:
          type: boolean
        erased:
          type: boolean
        merged_into:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - name
      - kind
      - owner
      - director
      - erased
      - merged_into
    PlayerChange:
      title: PlayerChange
      description: What is left out stays as it is. `tags` replaces the member's whole
        list.
      type: object
      properties:
        name:
          anyOf:
          - pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
            type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        tags:
          anyOf:
          - type: array
            items:
              examples:
              - over 80
              type: string
              maxLength: 40
              minLength: 1
            maxItems: 200
          - type: 'null'
          default: null
        notes:
          anyOf:
          - type: string
            maxLength: 2000
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    PlayerDetails:
      title: PlayerDetails
      description: 'A player. Only a director is given a member''s `tags` and `notes`.


        A record that is `merged_into` another counts as that player, and has their
        name.'
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        kind:
          enum:
          - bot
          - human
        owner:
          anyOf:
          - type: string
          - type: 'null'
        director:
          type: boolean
        erased:
          type: boolean
        merged_into:
          anyOf:
          - type: string
          - type: 'null'
        tags:
          type: array
          items:
            type: string
        notes:
          type: string
      required:
      - id
      - name
      - kind
      - owner
      - director
      - erased
      - merged_into
    PlayerStanding:
      title: PlayerStanding
      description: 'Equals share a `rank`. It is null for a player who has `played`
        fewer than the minimum.


        `score` is rounded to two decimals, and ranks go by the exact figure.'
      type: object
      properties:
        name:
          type: string
        rank:
          anyOf:
          - type: integer
          - type: 'null'
        score:
          anyOf:
          - type: integer
          - type: number
        played:
          type: integer
        nights:
          type: array
          items:
            $ref: '#/components/schemas/NightFigure'
        player:
          type: string
      required:
      - name
      - rank
      - score
      - played
      - nights
      - player
    Pool:
      title: Pool
      description: Ratings are comparable only within a pool. `k` is plain Elo's,
        `parameters` the default's.
      type: object
      properties:
        id:
          type: string
        built_in:
          type: boolean
        three_handed:
          type: boolean
        model:
          enum:
          - default
          - elo
        k:
          anyOf:
          - type: number
          - type: 'null'
        parameters:
          anyOf:
          - $ref: '#/components/schemas/Parameters'
          - type: 'null'
      required:
      - id
      - built_in
      - three_handed
      - model
      - k
      - parameters
    Preset:
      title: Preset
      type: object
      properties:
        name:
          type: string
        description:
          type: string
        rules:
          $ref: '#/components/schemas/Rules'
      required:
      - name
      - description
      - rules
    PrizeAward:
      title: PrizeAward
      description: A prize, or several that a tie has pooled. With no `winners`, its
        `cents` are not paid.
      type: object
      properties:
        title:
          type: string
        prizes:
          type: array
          items:
            $ref: '#/components/schemas/PrizeTerms'
        cents:
          type: integer
        winners:
          type: array
          items:
            $ref: '#/components/schemas/PrizeWinner'
      required:
      - title
      - prizes
      - cents
      - winners
    PrizeOffer:
      title: PrizeOffer
      description: The pot is `pot` and a `fee` from each player. Percentages divide
        what fixed sums leave.
      type: object
      properties:
        pot:
          description: In cents.
          type: integer
          minimum: 0
          maximum: 100000000
          default: 0
        fee:
          description: In cents.
          type: integer
          minimum: 0
          maximum: 100000000
          default: 0
        currency:
          enum:
          - ''
          - $
          - £
          - €
          default: $
        one_each:
          description: Nobody takes a second prize.
          type: boolean
          default: false
        prizes:
          type: array
          items:
            $ref: '#/components/schemas/PrizeTerms'
          maxItems: 200
          default: []
      required: []
      additionalProperties: false
    PrizeReport:
      title: PrizeReport
      description: 'The prizes as things stand. They can still change for each reason
        in `provisional`.


        `total` is the whole pot, with the fees of `players`. `left` is what is not
        `paid` of it, and is

        below zero if fixed sums come to more. With `tags_changed`, members'' tags
        are no longer those

        that a finished tournament''s prizes go by.'
      type: object
      properties:
        offer:
          $ref: '#/components/schemas/PrizeOffer'
        provisional:
          type: array
          items:
            enum:
            - appeal
            - dispute
            - unconfirmed
            - unfinished
        has_results:
          type: boolean
        players:
          type: integer
        total:
          type: integer
        paid:
          type: integer
        left:
          type: integer
        tags_changed:
          type: boolean
        awards:
          type: array
          items:
            $ref: '#/components/schemas/PrizeAward'
      required:
      - offer
      - provisional
      - has_results
      - players
      - total
      - paid
      - left
      - tags_changed
      - awards
    PrizeTerms:
      title: PrizeTerms
      description: 'A prize is a fixed sum in `cents`, a `percent` of the pot, or
        with neither a trophy.


        With a `tag`, only members who have it are in the running. The newsletter
        gives the `title`, and

        never the tag.'
      type: object
      properties:
        kind:
          enum:
          - high_game
          - high_round
          - place
          default: place
        place:
          description: 1 is the best of those in the running.
          type: integer
          minimum: 1
          maximum: 200
          default: 1
        flight:
          description: Only this flight is in the running.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: 'null'
          default: null
        round:
          description: A high score counts in this round of stage 1 alone.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: 'null'
          default: null
        either_partner:
          description: One partner with the tag is enough.
          type: boolean
          default: false
        cents:
          anyOf:
          - description: In cents.
            type: integer
            minimum: 0
            maximum: 100000000
          - type: 'null'
          default: null
        percent:
          anyOf:
          - description: To two decimals.
            type: number
            exclusiveMinimum: 0
            maximum: 100
          - type: 'null'
          default: null
        tag:
          anyOf:
          - type: string
            maxLength: 40
            minLength: 1
          - type: 'null'
          default: null
        title:
          anyOf:
          - type: string
            maxLength: 80
            minLength: 1
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    PrizeWinner:
      title: PrizeWinner
      description: '`rank` is their place in the standings. A high game or round has
        a `score` and `match`.'
      type: object
      properties:
        entrant:
          type: string
        name:
          type: string
        cents:
          type: integer
        rank:
          anyOf:
          - type: integer
          - type: 'null'
        score:
          anyOf:
          - type: integer
          - type: 'null'
        match:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - entrant
      - name
      - cents
      - rank
      - score
      - match
    Problem:
      title: Problem
      description: Programs go by `code`; `detail` is for people. An illegal move
        has `reason` and `legal`.
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
        detail:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        legal:
          anyOf:
          - type: array
            items:
              anyOf:
              - $ref: '#/components/schemas/Bid'
              - $ref: '#/components/schemas/Pass'
              - $ref: '#/components/schemas/Bunch'
              - $ref: '#/components/schemas/Misdeal'
              - $ref: '#/components/schemas/NameTrump'
              - $ref: '#/components/schemas/Give'
              - $ref: '#/components/schemas/GoSet'
              - $ref: '#/components/schemas/Play'
              - $ref: '#/components/schemas/CallRenege'
              discriminator:
                propertyName: type
                mapping:
                  bid: '#/components/schemas/Bid'
                  pass: '#/components/schemas/Pass'
                  bunch: '#/components/schemas/Bunch'
                  misdeal: '#/components/schemas/Misdeal'
                  trump: '#/components/schemas/NameTrump'
                  give: '#/components/schemas/Give'
                  go_set: '#/components/schemas/GoSet'
                  play: '#/components/schemas/Play'
                  call_renege: '#/components/schemas/CallRenege'
          - type: 'null'
          default: null
        line:
          description: Where a hand record is wrong.
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        errors:
          description: An import's faults.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/RowError'
          - type: 'null'
          default: null
        questions:
          description: What an import asks.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/meldhall_service.spreadsheets.reading.Question'
          - type: 'null'
          default: null
        reading:
          anyOf:
          - $ref: '#/components/schemas/Reading'
          - type: 'null'
          default: null
        voids:
          description: Matches that `confirm` voids.
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
          default: null
        matches:
          description: Those whose version is stale.
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
          default: null
        ruled:
          description: For `includes_rulings`.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/RuledGame'
          - type: 'null'
          default: null
        was:
          description: A disputed figure, before.
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        played:
          description: That figure now.
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
      required:
      - type
      - title
      - status
      - code
      - detail
    Proof:
      title: Proof
      description: 'A card that was owed, and the trick that it was played to; null
        if it is still held.


        The card is null, and there is a `suit`, if only that is remembered of it.'
      type: object
      properties:
        card:
          anyOf:
          - enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
          - type: 'null'
        trick:
          anyOf:
          - type: integer
          - type: 'null'
        suit:
          anyOf:
          - enum:
            - C
            - D
            - H
            - S
          - type: 'null'
          default: null
      required:
      - card
      - trick
    ProposedTable:
      title: ProposedTable
      description: Two sides of two, or three of one. With no `pool`, the one that
        such a game would go to.
      type: object
      properties:
        sides:
          type: array
          items:
            type: array
            items:
              examples:
              - house:steady
              type: string
              maxLength: 64
              minLength: 1
            maxItems: 2
            minItems: 1
          maxItems: 3
          minItems: 2
        pool:
          anyOf:
          - type: string
            maxLength: 40
            minLength: 1
          - type: 'null'
          default: null
      required:
      - sides
      additionalProperties: false
    PublicKey:
      title: PublicKey
      description: An Ed25519 key, in hex. Its id is the start of its SHA-256.
      type: object
      properties:
        id:
          type: string
        public_key:
          type: string
      required:
      - id
      - public_key
      additionalProperties: false
    Rate:
      title: Rate
      description: '`low` and `high` are a 95% interval. `field_rate` is everybody
        else''s.'
      type: object
      properties:
        count:
          type: integer
        chances:
          type: integer
        rate:
          anyOf:
          - type: number
          - type: 'null'
        low:
          type: number
        high:
          type: number
        field_rate:
          anyOf:
          - type: number
          - type: 'null'
        flagged:
          type: boolean
      required:
      - count
      - chances
      - rate
      - low
      - high
      - field_rate
      - flagged
    Rating:
      title: Rating
      description: 'Ratings in different pools cannot be compared. Plain Elo has no
        `deviation`.


        A rating is `provisional` until it rests on 20 games.'
      type: object
      properties:
        pool:
          type: string
        players:
          type: array
          items:
            type: string
        names:
          type: array
          items:
            type: string
        rating:
          type: number
        deviation:
          anyOf:
          - type: number
          - type: 'null'
        games:
          type: integer
        provisional:
          type: boolean
      required:
      - pool
      - players
      - names
      - rating
      - deviation
      - games
      - provisional
    RatingChange:
      title: RatingChange
      description: '`side` is the subject''s place in `sides`, and `chance` was its
        chance of winning.


        `result` is the id of the game, unless it was imported. `scores` is empty
        if none is known.

        `luck` is what each side''s cards were worth in points, and is null except
        for an online game.'
      type: object
      properties:
        pool:
          type: string
        result:
          type: string
        imported:
          type: boolean
        at:
          type: string
        sides:
          type: array
          items:
            type: array
            items:
              type: string
        scores:
          type: array
          items:
            type: integer
        luck:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
        side:
          type: integer
        outcome:
          enum:
          - drew
          - lost
          - won
        chance:
          type: number
        before:
          type: number
        change:
          type: number
        rating:
          type: number
        deviation:
          anyOf:
          - type: number
          - type: 'null'
        games:
          type: integer
        provisional:
          type: boolean
        explanation:
          type: string
      required:
      - pool
      - result
      - imported
      - at
      - sides
      - scores
      - luck
      - side
      - outcome
      - chance
      - before
      - change
      - rating
      - deviation
      - games
      - provisional
      - explanation
    Reading:
      title: Reading
      description: 'How the file was read. `header` is the row of headings, and `roles`
        all that a column can be.


        `notes` say what was filled in, and which earlier choices were used.'
      type: object
      properties:
        sheets:
          type: array
          items:
            $ref: '#/components/schemas/SheetRead'
        header:
          anyOf:
          - type: integer
          - type: 'null'
        columns:
          type: array
          items:
            $ref: '#/components/schemas/ColumnRead'
        roles:
          type: array
          items:
            type: string
        skipped:
          type: array
          items:
            $ref: '#/components/schemas/SkippedRow'
        notes:
          type: array
          items:
            type: string
      required:
      - sheets
      - header
      - columns
      - roles
      - skipped
      - notes
    Regular:
      title: Regular
      description: 'A member or a partnership, with how many of the club''s last twelve
        `nights` they came to.


        `last_time` is whether they played in the tournament that this one repeats.
        `entrant` is their

        id in this one, unless they have not entered or have left. `team` and `table`
        are as they last

        had them.'
      type: object
      properties:
        players:
          type: array
          items:
            type: string
        names:
          type: array
          items:
            type: string
        team:
          anyOf:
          - type: string
          - type: 'null'
        table:
          anyOf:
          - type: integer
          - type: 'null'
        nights:
          type: integer
        last_time:
          type: boolean
        entrant:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - players
      - names
      - team
      - table
      - nights
      - last_time
      - entrant
    Remark:
      title: Remark
      type: object
      properties:
        id:
          type: string
        hand:
          type: integer
        seat:
          enum:
          - E
          - N
          - S
          - W
        said_at:
          type: string
        text:
          type: string
      required:
      - id
      - hand
      - seat
      - said_at
      - text
    RemarkMade:
      title: RemarkMade
      description: Without `table_talk` this is logged only once its hand is over,
        so `said_at` is earlier.
      type: object
      properties:
        type:
          enum:
          - remark_made
        hand:
          type: integer
        seat:
          enum:
          - E
          - N
          - S
          - W
        said_at:
          type: integer
        text:
          $ref: '#/components/schemas/TextRef'
      required:
      - type
      - hand
      - seat
      - said_at
      - text
    Renege:
      title: Renege
      description: An illegal card with its proof, or a call of renege that the cards
        do not support.
      type: object
      properties:
        reason:
          enum:
          - false_call
          - must_beat
          - must_follow
          - must_overtrump
          - must_trump
        seat:
          enum:
          - E
          - N
          - S
          - W
        trick:
          type: integer
        card:
          anyOf:
          - enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
          - type: 'null'
          default: null
        proof:
          anyOf:
          - $ref: '#/components/schemas/Proof'
          - type: 'null'
          default: null
      required:
      - reason
      - seat
      - trick
    RenegeCalled:
      title: RenegeCalled
      type: object
      properties:
        type:
          enum:
          - renege_called
        seat:
          enum:
          - E
          - N
          - S
          - W
      required:
      - type
      - seat
    RenegeEffect:
      title: RenegeEffect
      description: 'A renege against the best legal card, with best play after either,
        and with no penalty.


        `gained` is trick points for the offender''s side, and is negative for a cost.
        Whether the bid

        is made is null if the record cannot tell. Unless it is `exact` it was not
        weighed: `gained`

        is then 0, and the rest null.'
      type: object
      properties:
        trick:
          type: integer
        seat:
          enum:
          - E
          - N
          - S
          - W
        card:
          enum:
          - 9C
          - 9D
          - 9H
          - 9S
          - AC
          - AD
          - AH
          - AS
          - JC
          - JD
          - JH
          - JS
          - KC
          - KD
          - KH
          - KS
          - QC
          - QD
          - QH
          - QS
          - TC
          - TD
          - TH
          - TS
        gained:
          type: integer
        made_if_legal:
          anyOf:
          - type: boolean
          - type: 'null'
        made_after:
          anyOf:
          - type: boolean
          - type: 'null'
        turned_contract:
          anyOf:
          - type: boolean
          - type: 'null'
        exact:
          type: boolean
        text:
          type: string
      required:
      - trick
      - seat
      - card
      - gained
      - made_if_legal
      - made_after
      - turned_contract
      - exact
      - text
    RenegeFound:
      title: RenegeFound
      type: object
      properties:
        type:
          enum:
          - renege_found
        hand:
          type: integer
        renege:
          $ref: '#/components/schemas/Renege'
      required:
      - type
      - hand
      - renege
    Repeat:
      title: Repeat
      description: With no `name` it keeps the old one, with any number such as `Week
        3` counted on.
      type: object
      properties:
        name:
          anyOf:
          - pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
            type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        date:
          anyOf:
          - description: The club's own day. With none, it is the day on which it
              is started.
            type: string
            format: date
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Report:
      title: Report
      description: A game's score as its table played it. Once it is `final`, another
        side confirms it.
      type: object
      properties:
        by:
          type: string
        side:
          anyOf:
          - type: integer
          - type: 'null'
        scores:
          type: array
          items:
            type: integer
        winner:
          anyOf:
          - type: integer
          - type: 'null'
        final:
          type: boolean
        hands:
          type: array
          items:
            $ref: '#/components/schemas/ScoredHand'
          default: []
      required:
      - by
      - side
      - scores
      - winner
      - final
    Reprint:
      title: Reprint
      description: These entrants' tables, seats or partners have changed, in these
        rounds still to finish.
      type: object
      properties:
        rounds:
          type: array
          items:
            type: integer
        entrants:
          type: array
          items:
            type: string
      required:
      - rounds
      - entrants
    RestoreRecord:
      title: RestoreRecord
      description: Whatever happened between `backup_at` and `at` was lost.
      type: object
      properties:
        at:
          type: string
        backup_at:
          type: string
        checksum:
          type: string
        hands_voided:
          type: integer
        twins_cancelled:
          type: integer
      required:
      - at
      - backup_at
      - checksum
      - hands_voided
      - twins_cancelled
    ResultsImport:
      title: ResultsImport
      description: 'How many games the file adds, corrects, voids, or has just as
        the pool does.


        `unscored` of them have no score. Margins are read as shares of `target`.
        `games` are the

        first 100, as they were read.'
      type: object
      properties:
        imported:
          type: boolean
          default: false
        added:
          type: integer
        corrected:
          type: integer
        voided:
          type: integer
        unchanged:
          type: integer
        unscored:
          type: integer
        target:
          type: integer
        first_date:
          anyOf:
          - type: string
            format: date
          - type: 'null'
        last_date:
          anyOf:
          - type: string
            format: date
          - type: 'null'
        new_players:
          type: array
          items:
            $ref: '#/components/schemas/NewName'
        games:
          type: array
          items:
            $ref: '#/components/schemas/GameRead'
        errors:
          type: array
          items:
            $ref: '#/components/schemas/RowError'
        questions:
          type: array
          items:
            $ref: '#/components/schemas/meldhall_service.spreadsheets.reading.Question'
        reading:
          $ref: '#/components/schemas/Reading'
      required:
      - added
      - corrected
      - voided
      - unchanged
      - unscored
      - target
      - first_date
      - last_date
      - new_players
      - games
      - errors
      - questions
      - reading
    Review:
      title: Review
      description: What the solver makes of the play. `unsolved` says why, if any
        of it was left out.
      type: object
      properties:
        plays:
          type: array
          items:
            $ref: '#/components/schemas/ReviewedPlay'
        reneges:
          type: array
          items:
            $ref: '#/components/schemas/RenegeEffect'
        unsolved:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - plays
      - reneges
      - unsolved
    ReviewedPlay:
      title: ReviewedPlay
      description: 'The trick points that a card lost for its side, against best play
        with every hand open.


        A card that is not `exact` was not weighed, and its `gave_away` is 0.'
      type: object
      properties:
        trick:
          type: integer
        seat:
          enum:
          - E
          - N
          - S
          - W
        card:
          enum:
          - 9C
          - 9D
          - 9H
          - 9S
          - AC
          - AD
          - AH
          - AS
          - JC
          - JD
          - JH
          - JS
          - KC
          - KD
          - KH
          - KS
          - QC
          - QD
          - QH
          - QS
          - TC
          - TD
          - TH
          - TS
        gave_away:
          type: integer
        exact:
          type: boolean
      required:
      - trick
      - seat
      - card
      - gave_away
      - exact
    RosterEntry:
      title: RosterEntry
      description: 'A row that was `already_entered` is left as it is, so a longer
        list can be sent again.


        An entrant who had withdrawn or was absent `returns`. But a list that is being
        sent again does

        not bring back one who `has_left`, unless `keep` names the row.'
      type: object
      properties:
        row:
          type: integer
        players:
          type: array
          items:
            $ref: '#/components/schemas/RosterPlayer'
        name:
          anyOf:
          - type: string
          - type: 'null'
        seed:
          anyOf:
          - type: integer
          - type: 'null'
        table:
          anyOf:
          - type: integer
          - type: 'null'
        entrant:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        already_entered:
          type: boolean
          default: false
        returns:
          type: boolean
          default: false
        has_left:
          type: boolean
          default: false
      required:
      - row
      - players
      - name
      - seed
      - table
    RosterImport:
      title: RosterImport
      type: object
      properties:
        imported:
          type: boolean
        rows:
          type: array
          items:
            $ref: '#/components/schemas/RosterEntry'
        errors:
          type: array
          items:
            $ref: '#/components/schemas/RowError'
        questions:
          type: array
          items:
            $ref: '#/components/schemas/meldhall_service.spreadsheets.reading.Question'
        reading:
          $ref: '#/components/schemas/Reading'
      required:
      - imported
      - rows
      - errors
      - questions
      - reading
    RosterPlayer:
      title: RosterPlayer
      description: A `new` player has no `id` in a preview. `similar` are known names
        that may be meant.
      type: object
      properties:
        name:
          type: string
        id:
          anyOf:
          - type: string
          - type: 'null'
        new:
          type: boolean
        similar:
          type: array
          items:
            type: string
      required:
      - name
      - id
      - new
      - similar
    RowError:
      title: RowError
      type: object
      properties:
        row:
          type: integer
        detail:
          type: string
      required:
      - row
      - detail
    RowRead:
      title: RowRead
      description: '`names` are the players'' own. `figures` are in the order of the
        nights.'
      type: object
      properties:
        row:
          type: integer
        names:
          type: array
          items:
            type: string
        figures:
          type: array
          items:
            anyOf:
            - type: integer
            - type: number
            - type: 'null'
      required:
      - row
      - names
      - figures
    RuleBook:
      title: RuleBook
      type: object
      properties:
        presets:
          type: array
          items:
            $ref: '#/components/schemas/Preset'
        options:
          type: array
          items:
            $ref: '#/components/schemas/Option'
      required:
      - presets
      - options
    RuleOverrides:
      title: RuleOverrides
      description: A preset (standard, if none is named) with some options changed.
      type: object
      properties:
        preset:
          enum:
          - auction
          - classic
          - double-deck
          - hayward
          - standard
        players:
          description: Four play as two partnerships; three play alone, with a widow.
          enum:
          - 3
          - 4
        deck:
          description: Single is two of each card (48); double is four of each, without
            nines (80).
          enum:
          - double
          - single
        first_dealer:
          description: The first dealer wins a cut, or the host may name one.
          enum:
          - cut
          - host
        packet:
          description: Cards are dealt this many at a time.
          enum:
          - 3
          - 4
        misdeal_nines:
          description: A player with this many nines may void the deal; 0 turns that
            off.
          type: integer
          minimum: 0
          maximum: 8
        min_bid:
          description: The lowest bid.
          type: integer
          minimum: 1
          maximum: 100000
        max_bid:
          description: The highest bid.
          type: integer
          minimum: 1
          maximum: 100000
        bid_step:
          description: A bid is a multiple of this.
          type: integer
          minimum: 1
          maximum: 1000
        min_raise:
          description: A bid tops the last by at least this.
          type: integer
          minimum: 1
          maximum: 1000
        big_bids_above:
          description: Bids above this go by big_bid_step instead; 0 turns that off.
          type: integer
          minimum: 0
          maximum: 100000
        big_bid_step:
          description: A bid above big_bids_above is a multiple of this.
          type: integer
          minimum: 1
          maximum: 1000
        all_pass:
          description: With no bid, the dealer is stuck with the contract, or the
            next dealer deals.
          enum:
          - dealer_stuck
          - redeal
        stuck_bid:
          description: A stuck dealer's bid, if it is below min_bid; 0 turns that
            off.
          type: integer
          minimum: 0
          maximum: 100000
        bid_or_bunch:
          description: 'Before any bid, a player may say bunch: a pass unless somebody
            then bids.'
          type: boolean
        trump_needs_marriage:
          description: Trump must be a suit in which the bidder holds a marriage.
          type: boolean
        pass_cards:
          description: The bidder's partner passes this many cards and gets as many
            back.
          type: integer
          minimum: 0
          maximum: 100
        meld:
          anyOf:
          - enum:
            - double_deck
            - doubled
            - plain
          - $ref: '#/components/schemas/MeldOverrides'
        bigamous_marriages:
          description: K K Q or K Q Q of a suit counts as two marriages.
          type: boolean
        run_extras:
          description: Beside a single run, each spare king or queen of trump is a
            royal marriage.
          type: boolean
        run_adds_marriage:
          description: The king and queen inside a run also count as a royal marriage.
          type: boolean
        go_set:
          description: After the meld, the bidder may concede instead of leading.
          type: boolean
        must_beat:
          description: 'A player must beat the best card if able: in every suit, or
            only in trump.'
          enum:
          - always
          - trump_only
        head_after_trump:
          description: A player must go higher in the suit led even when the trick
            is trumped.
          type: boolean
        renege_penalty:
          description: A renege gives that trick and the rest to the other side, or
            sets the offenders.
          enum:
          - remaining_tricks
          - set
        table_talk:
          description: Remarks are heard at once; otherwise they are held until the
            hand is over.
          type: boolean
        counters:
          description: 'What cards won in tricks are worth: simple (A, T, K 10 each),
            old (11, 10, 4, 3, 2), fives (A, T 10; K, Q 5) or ones (A, T, K 1 each,
            and 2 for the last trick).'
          enum:
          - fives
          - old
          - ones
          - simple
        round_to:
          description: A hand's totals are rounded to this, after the bid is tested.
          type: integer
          minimum: 1
          maximum: 100
        set_penalty:
          description: Set bidders lose the bid, or score nothing while their opponents
            add it.
          enum:
          - bid_to_opponents
          - minus_bid
        save_meld:
          description: 'What a side must take to keep its meld: nothing, a counter
            when defending a set bid, a counter, a trick, or save_minimum in both
            meld and tricks.'
          enum:
          - always
          - counter
          - counter_when_set
          - minimum
          - trick
        save_minimum:
          description: The meld and trick points needed when save_meld is minimum.
          type: integer
          minimum: 0
          maximum: 1000
        target:
          description: The score that ends the game.
          type: integer
          minimum: 1
          maximum: 100000
        hands:
          description: The game is exactly this many scored hands; 0 plays to the
            target.
          type: integer
          minimum: 0
          maximum: 200
        hand_limit:
          description: After this many deals the higher total wins, so every game
            ends.
          type: integer
          minimum: 1
          maximum: 200
        scale:
          description: With tens, people read and type figures without the last zero.
          enum:
          - full
          - tens
      required: []
      additionalProperties: false
    RuledGame:
      title: RuledGame
      description: '`sent` has, for some side, the `total` that rulings have made
        of the figure as `played`.'
      type: object
      properties:
        match:
          type: string
        game:
          type: integer
        sent:
          type: array
          items:
            type: integer
        played:
          type: array
          items:
            type: integer
        total:
          type: array
          items:
            type: integer
      required:
      - match
      - game
      - sent
      - played
      - total
    Rules:
      title: Rules
      description: Every option of a game, and the preset that they started from.
      type: object
      properties:
        preset:
          type: string
          default: standard
        players:
          description: Four play as two partnerships; three play alone, with a widow.
          enum:
          - 3
          - 4
          default: 4
        deck:
          description: Single is two of each card (48); double is four of each, without
            nines (80).
          enum:
          - double
          - single
          default: single
        first_dealer:
          description: The first dealer wins a cut, or the host may name one.
          enum:
          - cut
          - host
          default: cut
        packet:
          description: Cards are dealt this many at a time.
          enum:
          - 3
          - 4
          default: 4
        misdeal_nines:
          description: A player with this many nines may void the deal; 0 turns that
            off.
          type: integer
          minimum: 0
          maximum: 8
          default: 0
        min_bid:
          description: The lowest bid.
          type: integer
          minimum: 1
          maximum: 100000
          default: 250
        max_bid:
          description: The highest bid.
          type: integer
          minimum: 1
          maximum: 100000
          default: 2000
        bid_step:
          description: A bid is a multiple of this.
          type: integer
          minimum: 1
          maximum: 1000
          default: 10
        min_raise:
          description: A bid tops the last by at least this.
          type: integer
          minimum: 1
          maximum: 1000
          default: 10
        big_bids_above:
          description: Bids above this go by big_bid_step instead; 0 turns that off.
          type: integer
          minimum: 0
          maximum: 100000
          default: 0
        big_bid_step:
          description: A bid above big_bids_above is a multiple of this.
          type: integer
          minimum: 1
          maximum: 1000
          default: 5
        all_pass:
          description: With no bid, the dealer is stuck with the contract, or the
            next dealer deals.
          enum:
          - dealer_stuck
          - redeal
          default: dealer_stuck
        stuck_bid:
          description: A stuck dealer's bid, if it is below min_bid; 0 turns that
            off.
          type: integer
          minimum: 0
          maximum: 100000
        bid_or_bunch:
          description: 'Before any bid, a player may say bunch: a pass unless somebody
            then bids.'
          type: boolean
          default: false
        trump_needs_marriage:
          description: Trump must be a suit in which the bidder holds a marriage.
          type: boolean
          default: false
        pass_cards:
          description: The bidder's partner passes this many cards and gets as many
            back.
          type: integer
          minimum: 0
          maximum: 100
          default: 4
        meld:
          description: What each meld is worth, once and in multiples.
          $ref: '#/components/schemas/MeldTable'
          default:
            run:
            - 150
            - 300
            royal_marriage:
            - 40
            - 80
            marriage:
            - 20
            - 40
            dix:
            - 10
            - 20
            aces_around:
            - 100
            - 200
            kings_around:
            - 80
            - 160
            queens_around:
            - 60
            - 120
            jacks_around:
            - 40
            - 80
            pinochle:
            - 40
            - 300
        bigamous_marriages:
          description: K K Q or K Q Q of a suit counts as two marriages.
          type: boolean
          default: false
        run_extras:
          description: Beside a single run, each spare king or queen of trump is a
            royal marriage.
          type: boolean
          default: false
        run_adds_marriage:
          description: The king and queen inside a run also count as a royal marriage.
          type: boolean
          default: false
        go_set:
          description: After the meld, the bidder may concede instead of leading.
          type: boolean
          default: false
        must_beat:
          description: 'A player must beat the best card if able: in every suit, or
            only in trump.'
          enum:
          - always
          - trump_only
          default: always
        head_after_trump:
          description: A player must go higher in the suit led even when the trick
            is trumped.
          type: boolean
          default: false
        renege_penalty:
          description: A renege gives that trick and the rest to the other side, or
            sets the offenders.
          enum:
          - remaining_tricks
          - set
          default: remaining_tricks
        table_talk:
          description: Remarks are heard at once; otherwise they are held until the
            hand is over.
          type: boolean
          default: false
        counters:
          description: 'What cards won in tricks are worth: simple (A, T, K 10 each),
            old (11, 10, 4, 3, 2), fives (A, T 10; K, Q 5) or ones (A, T, K 1 each,
            and 2 for the last trick).'
          enum:
          - fives
          - old
          - ones
          - simple
          default: simple
        round_to:
          description: A hand's totals are rounded to this, after the bid is tested.
          type: integer
          minimum: 1
          maximum: 100
          default: 1
        set_penalty:
          description: Set bidders lose the bid, or score nothing while their opponents
            add it.
          enum:
          - bid_to_opponents
          - minus_bid
          default: minus_bid
        save_meld:
          description: 'What a side must take to keep its meld: nothing, a counter
            when defending a set bid, a counter, a trick, or save_minimum in both
            meld and tricks.'
          enum:
          - always
          - counter
          - counter_when_set
          - minimum
          - trick
          default: counter_when_set
        save_minimum:
          description: The meld and trick points needed when save_meld is minimum.
          type: integer
          minimum: 0
          maximum: 1000
          default: 20
        target:
          description: The score that ends the game.
          type: integer
          minimum: 1
          maximum: 100000
          default: 1500
        hands:
          description: The game is exactly this many scored hands; 0 plays to the
            target.
          type: integer
          minimum: 0
          maximum: 200
          default: 0
        hand_limit:
          description: After this many deals the higher total wins, so every game
            ends.
          type: integer
          minimum: 1
          maximum: 200
          default: 60
        scale:
          description: With tens, people read and type figures without the last zero.
          enum:
          - full
          - tens
          default: full
      required: []
      additionalProperties: false
    Ruling:
      title: Ruling
      description: With no `hand` it is about the whole game. `seat` is the player
        found at fault.
      type: object
      properties:
        type:
          enum:
          - adjust
          - forfeit
          - penalty
          - stands
          - void
        hand:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        points:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            type: integer
          default: {}
        seat:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
          default: null
        trick:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - type
    RulingApplied:
      title: RulingApplied
      description: It replaces this dispute's earlier ruling, takes effect at `hand`,
        and leaves `scores`.
      type: object
      properties:
        type:
          enum:
          - ruling_applied
        dispute:
          type: string
        number:
          type: integer
        ruling:
          $ref: '#/components/schemas/Ruling'
        hand:
          type: integer
        scores:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            type: integer
      required:
      - type
      - dispute
      - number
      - ruling
      - hand
      - scores
    SavedRules:
      title: SavedRules
      description: Only the director that it was `saved_by`, or the administrator,
        changes or deletes it.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        saved_by:
          type: string
        rules:
          $ref: '#/components/schemas/Rules'
      required:
      - id
      - name
      - saved_by
      - rules
    SavedRulesList:
      title: SavedRulesList
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/SavedRules'
      required:
      - items
    ScoredHand:
      title: ScoredHand
      type: object
      properties:
        written:
          $ref: '#/components/schemas/WrittenHand'
        outcome:
          enum:
          - made
          - no_marriage
          - renege
          - set
          - short_meld
          - went_set
        scores:
          type: array
          items:
            type: integer
      required:
      - written
      - outcome
      - scores
    ScreenLine:
      title: ScreenLine
      description: 'What the screen found. A flag is a reason to look at the `decisions`,
        and proves nothing.


        It is raised at a `strength` of 1, which is no probability. `fits` has the
        average fit of each

        of `players` in a hand. `side` is where they mostly sat. Of `hands`, the `unmeasured`
        had rules

        under which only the first calls count.'
      type: object
      properties:
        about:
          enum:
          - partnership
          - player
          - throwing
        side:
          enum:
          - E
          - EW
          - N
          - NS
          - S
        players:
          type: array
          items:
            type: string
        names:
          type: array
          items:
            type: string
        flagged:
          type: boolean
        strength:
          type: number
        hands:
          type: integer
        unmeasured:
          type: integer
          default: 0
        fits:
          type: array
          items:
            type: number
          default: []
        evidence:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Fit'
          default: {}
        throwing:
          anyOf:
          - $ref: '#/components/schemas/Throwing'
          - type: 'null'
          default: null
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/TellingDecision'
          default: []
      required:
      - about
      - side
      - players
      - names
      - flagged
      - strength
      - hands
    ScreenReport:
      title: ScreenReport
      description: 'Until it is `ready`, there are no `items`: ask again, and more
        games are `weighed`.


        `games` counts the online games that have ended, up to the latest 10,000.'
      type: object
      properties:
        ready:
          type: boolean
        games:
          type: integer
        weighed:
          type: integer
        items:
          type: array
          items:
            $ref: '#/components/schemas/ScreenLine'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - ready
      - games
      - weighed
      - items
      - next
    Season:
      title: Season
      description: '`playoffs` are the tournaments that were seeded from it.'
      type: object
      properties:
        rank_by:
          enum:
          - average
          - place_points
          - points
          - wins
          default: points
        best:
          anyOf:
          - description: Only each player's best so many nights count.
            type: integer
            minimum: 1
            maximum: 1000
          - type: 'null'
          default: null
        minimum:
          anyOf:
          - description: The nights needed for a rank.
            type: integer
            minimum: 0
            maximum: 1000
          - type: 'null'
          default: null
        place_points:
          description: For first place, second and so on. Every later place gets the
            last figure. With none, the winner of a night of 12 gets 12, and the last
            gets 1.
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 200
          default: []
        id:
          type: string
        name:
          type: string
        director:
          type: string
        playoffs:
          type: array
          items:
            type: string
      required:
      - id
      - name
      - director
      - playoffs
      additionalProperties: false
    SeasonChange:
      title: SeasonChange
      description: What is left out stays as it is.
      type: object
      properties:
        name:
          pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
          type: string
          maxLength: 200
          minLength: 1
        rank_by:
          enum:
          - average
          - place_points
          - points
          - wins
        best:
          anyOf:
          - description: Only each player's best so many nights count.
            type: integer
            minimum: 1
            maximum: 1000
          - type: 'null'
        minimum:
          anyOf:
          - description: The nights needed for a rank.
            type: integer
            minimum: 0
            maximum: 1000
          - type: 'null'
        place_points:
          description: For first place, second and so on. Every later place gets the
            last figure. With none, the winner of a night of 12 gets 12, and the last
            gets 1.
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 200
      required: []
      additionalProperties: false
    SeatAccepted:
      title: SeatAccepted
      type: object
      properties:
        type:
          enum:
          - seat_accepted
        seat:
          enum:
          - E
          - N
          - S
          - W
      required:
      - type
      - seat
    SeatShared:
      title: SeatShared
      description: Another browser or token has taken up the seat, which makes `devices`
        in this game.
      type: object
      properties:
        type:
          enum:
          - seat_shared
        hand:
          type: integer
        seat:
          enum:
          - E
          - N
          - S
          - W
        devices:
          type: integer
      required:
      - type
      - hand
      - seat
      - devices
    Seats:
      title: Seats
      description: Players' ids, or `house:expert`, `house:steady` or `house:random`.
        Three have no West.
      type: object
      properties:
        N:
          examples:
          - house:steady
          type: string
          maxLength: 64
          minLength: 1
        E:
          examples:
          - house:steady
          type: string
          maxLength: 64
          minLength: 1
        S:
          examples:
          - house:steady
          type: string
          maxLength: 64
          minLength: 1
        W:
          anyOf:
          - examples:
            - house:steady
            type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          default: null
      required:
      - N
      - E
      - S
      additionalProperties: false
    SecretCommitted:
      title: SecretCommitted
      description: Sealed until its hand opens. Its digest in the chain is the commitment.
      type: object
      properties:
        type:
          enum:
          - secret_committed
        hand:
          type: integer
        secret:
          type: string
      required:
      - type
      - hand
      - secret
    SelfEntry:
      title: SelfEntry
      description: '`code` is null while players cannot enter themselves.'
      type: object
      properties:
        code:
          anyOf:
          - type: string
          - type: 'null'
        waiting:
          type: array
          items:
            $ref: '#/components/schemas/meldhall_service.tournaments.self_entry.EntryRequest'
      required:
      - code
      - waiting
    Setup:
      title: Setup
      type: object
      properties:
        id:
          type: string
        rules:
          $ref: '#/components/schemas/Rules'
        seats:
          type: object
          propertyNames:
            enum:
            - E
            - N
            - S
            - W
          additionalProperties:
            type: string
        enforcement:
          enum:
          - strict
          - table
          default: strict
        clock:
          anyOf:
          - $ref: '#/components/schemas/TimeControl'
          - type: 'null'
          default: null
        arrival_seconds:
          type: integer
          default: 0
        first_dealer:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
          default: null
        rated:
          type: boolean
          default: false
        pool:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        must_accept:
          type: array
          items:
            enum:
            - E
            - N
            - S
            - W
          default: []
        better_seed:
          anyOf:
          - enum:
            - E
            - EW
            - N
            - NS
            - S
          - type: 'null'
          default: null
        tournament:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        match:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        ladder:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        twin:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - id
      - rules
      - seats
    SheetLine:
      title: SheetLine
      description: A finished hand on the score sheet.
      type: object
      properties:
        hand:
          type: integer
        dealer:
          enum:
          - E
          - N
          - S
          - W
        contract:
          anyOf:
          - $ref: '#/components/schemas/Contract'
          - type: 'null'
        trump:
          anyOf:
          - enum:
            - C
            - D
            - H
            - S
          - type: 'null'
        outcome:
          enum:
          - abandoned
          - cancelled
          - made
          - misdeal
          - no_bid
          - no_marriage
          - no_show
          - renege
          - restored
          - ruling
          - set
          - short_meld
          - went_set
        sides:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            $ref: '#/components/schemas/SideScore'
        reneges:
          type: array
          items:
            $ref: '#/components/schemas/Renege'
        last_trick:
          anyOf:
          - $ref: '#/components/schemas/Trick'
          - type: 'null'
        forfeited_by:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
      required:
      - hand
      - dealer
      - contract
      - trump
      - outcome
      - sides
      - reneges
      - last_trick
      - forfeited_by
    SheetRead:
      title: SheetRead
      type: object
      properties:
        name:
          type: string
        rows:
          type: integer
        hidden:
          type: boolean
        read:
          type: boolean
      required:
      - name
      - rows
      - hidden
      - read
    SideForecast:
      title: SideForecast
      description: '`provisional` if any of its players is. Somebody with no rating
        counts as a newcomer.'
      type: object
      properties:
        players:
          type: array
          items:
            type: string
        names:
          type: array
          items:
            type: string
        rating:
          type: number
        deviation:
          anyOf:
          - type: number
          - type: 'null'
        provisional:
          type: boolean
        chance:
          type: number
      required:
      - players
      - names
      - rating
      - deviation
      - provisional
      - chance
    SideScore:
      title: SideScore
      description: A side's meld and trick points, and what goes on the sheet for
        them.
      type: object
      properties:
        meld:
          type: integer
        tricks:
          type: integer
        score:
          type: integer
      required:
      - meld
      - tricks
      - score
    SignInLink:
      title: SignInLink
      type: object
      properties:
        url:
          type: string
      required:
      - url
    SignedHead:
      title: SignedHead
      description: 'The host''s word that this game''s event `version` has this `hash`.


        For a competition''s `table`, they are its ladder, the format, and the table''s
        hash.'
      type: object
      properties:
        purpose:
          enum:
          - export
          - receipt
          - table
        game:
          type: string
        version:
          type: integer
        hash:
          type: string
        key:
          type: string
        signature:
          type: string
      required:
      - purpose
      - game
      - version
      - hash
      - key
      - signature
      additionalProperties: false
    Signup:
      title: Signup
      type: object
      properties:
        name:
          pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
          type: string
          maxLength: 200
          minLength: 1
      required:
      - name
      additionalProperties: false
    SkippedRow:
      title: SkippedRow
      type: object
      properties:
        row:
          type: integer
        text:
          type: string
        reason:
          type: string
      required:
      - row
      - text
      - reason
    Slot:
      title: Slot
      type: object
      properties:
        match:
          type: string
        side:
          type: integer
      required:
      - match
      - side
    Stage:
      title: Stage
      description: What is left null gets the usual choice for the format.
      type: object
      properties:
        format:
          enum:
          - double_elimination
          - mitchell
          - progressive
          - progressive_partnerships
          - rotation
          - round_robin
          - single_elimination
          - swiss
          default: single_elimination
        rounds:
          description: A knockout plays as many as it needs.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: 'null'
          default: null
        best_of:
          enum:
          - 1
          - 3
          - 5
          - 7
          - 9
          default: 1
        third_place:
          description: For single_elimination.
          type: boolean
          default: false
        reset:
          description: 'For double_elimination: the unbeaten finalist must lose twice.'
          type: boolean
          default: true
        cycles:
          description: 'For round_robin: times round.'
          enum:
          - 1
          - 2
          default: 1
        groups:
          description: For round_robin.
          type: integer
          minimum: 1
          maximum: 512
          default: 1
        advance:
          description: How many go on to the next stage, from all groups together.
          anyOf:
          - type: integer
            minimum: 2
            maximum: 4096
          - type: 'null'
          default: null
        rank_by:
          anyOf:
          - enum:
            - points
            - wins
          - type: 'null'
          default: null
        tie_breaks:
          anyOf:
          - type: array
            items:
              enum:
              - head_to_head
              - opponents_strength
              - point_difference
              - points_for
              - wins
            maxItems: 5
          - type: 'null'
          default: null
        bye:
          description: What a bye or a sit-out scores.
          anyOf:
          - enum:
            - own_average
            - round_average
            - win
          - type: integer
            minimum: 0
            maximum: 100000
          - type: 'null'
          default: null
        round_seconds:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 31536000
          - type: 'null'
          default: null
        flights:
          description: 'For the last stage: a championship, and the rest.'
          type: array
          items:
            $ref: '#/components/schemas/Flight'
          maxItems: 8
          default: []
      required: []
      additionalProperties: false
    StandingView:
      title: StandingView
      description: 'Those who are level share a rank, and the next rank skips: 1,
        2, 3, 3, 5.


        `decided_by` is the tie-break that placed the entrant. `points` includes what
        byes scored.

        `players` are all who played for it in the stage, and `shared_with` names
        those of them who

        gave way to a substitute. `unfinished` counts matches that an early end cut
        off. One who is

        `left_out` missed over half of a round robin. `adjusted` is the sum of its
        `adjustments` in

        the stage, which `points` and `difference` include. `flight_rank` is its place
        in its `flight`.'
      type: object
      properties:
        entrant:
          type: string
        rank:
          type: integer
        stage:
          type: integer
          default: 1
        group:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        played:
          type: integer
          default: 0
        wins:
          type: integer
          default: 0
        draws:
          type: integer
          default: 0
        losses:
          type: integer
          default: 0
        byes:
          type: integer
          default: 0
        points:
          type: integer
          default: 0
        difference:
          type: integer
          default: 0
        opponents_strength:
          type: integer
          default: 0
        decided_by:
          anyOf:
          - enum:
            - head_to_head
            - opponents_strength
            - point_difference
            - points_for
            - wins
          - type: 'null'
          default: null
        unfinished:
          type: integer
          default: 0
        left_out:
          type: boolean
          default: false
        adjusted:
          type: integer
          default: 0
        flight:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        flight_rank:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        name:
          type: string
        presence:
          enum:
          - expected
          - no_show
          - present
          - withdrawn
        players:
          type: array
          items:
            type: string
        shared_with:
          type: array
          items:
            type: string
        adjustments:
          type: array
          items:
            $ref: '#/components/schemas/AdjustmentView'
      required:
      - entrant
      - rank
      - name
      - presence
      - players
      - shared_with
      - adjustments
    Step:
      title: Step
      type: object
      properties:
        type:
          enum:
          - appeal_lodged
          - dispute_filed
          - dispute_lapsed
          - dispute_withdrawn
          - referee_appointed
          - reply_made
          - ruling_made
        at:
          type: string
        by:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        side:
          anyOf:
          - enum:
            - E
            - EW
            - N
            - NS
            - S
          - type: 'null'
          default: null
        referee:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        ruling:
          anyOf:
          - $ref: '#/components/schemas/Ruling'
          - type: 'null'
          default: null
        text:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - type
      - at
    Substitution:
      title: Substitution
      description: It holds from `from_round`, past or to come; or else for each game
        called from now on.
      type: object
      properties:
        leaving:
          examples:
          - house:steady
          type: string
          maxLength: 64
          minLength: 1
        joining:
          examples:
          - house:steady
          type: string
          maxLength: 64
          minLength: 1
        from_round:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: 'null'
          default: null
      required:
      - leaving
      - joining
      additionalProperties: false
    SubstitutionView:
      title: SubstitutionView
      description: With no `stage` and `from_round`, it has held for every game called
        since it was made.
      type: object
      properties:
        leaving:
          type: string
        joining:
          type: string
        stage:
          anyOf:
          - type: integer
          - type: 'null'
        from_round:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - leaving
      - joining
      - stage
      - from_round
    TallyCard:
      title: TallyCard
      type: object
      properties:
        row:
          type: integer
        entrant:
          type: string
        name:
          type: string
        scores:
          type: array
          items:
            anyOf:
            - type: integer
            - type: 'null'
      required:
      - row
      - entrant
      - name
      - scores
    TallyImport:
      title: TallyImport
      description: 'Send a preview''s `version` back, to have the cards refused if
        a score has changed since.


        Only a preview has `unlikely`, and `ruled`: the games that need `includes_rulings`.'
      type: object
      properties:
        imported:
          type: boolean
        version:
          type: integer
        rows:
          type: array
          items:
            $ref: '#/components/schemas/TallyCard'
        errors:
          type: array
          items:
            $ref: '#/components/schemas/RowError'
        questions:
          type: array
          items:
            $ref: '#/components/schemas/meldhall_service.spreadsheets.reading.Question'
        reading:
          $ref: '#/components/schemas/Reading'
        ruled:
          type: array
          items:
            $ref: '#/components/schemas/RuledGame'
        unlikely:
          type: array
          items:
            $ref: '#/components/schemas/UnlikelyScore'
      required:
      - imported
      - version
      - rows
      - errors
      - questions
      - reading
      - ruled
      - unlikely
    TellingDecision:
      title: TellingDecision
      description: 'A move, at this `place` among its hand''s, and in a `trick` or
        with 0 before play.


        `source` is a game''s id, or a file with the `line` in it. `here` is the move''s
        points over the

        average of its rivals in the true deal, and `elsewhere` in other deals that
        fit the seat''s

        view. `waste` is how far a card fell short of the best in those.'
      type: object
      properties:
        source:
          type: string
        line:
          anyOf:
          - type: integer
          - type: 'null'
        hand:
          type: integer
        place:
          type: integer
        trick:
          type: integer
        seat:
          enum:
          - E
          - N
          - S
          - W
        move:
          anyOf:
          - $ref: '#/components/schemas/Bid'
          - $ref: '#/components/schemas/Pass'
          - $ref: '#/components/schemas/Bunch'
          - $ref: '#/components/schemas/Misdeal'
          - $ref: '#/components/schemas/NameTrump'
          - $ref: '#/components/schemas/Give'
          - $ref: '#/components/schemas/GoSet'
          - $ref: '#/components/schemas/Play'
          - $ref: '#/components/schemas/CallRenege'
          discriminator:
            propertyName: type
            mapping:
              bid: '#/components/schemas/Bid'
              pass: '#/components/schemas/Pass'
              bunch: '#/components/schemas/Bunch'
              misdeal: '#/components/schemas/Misdeal'
              trump: '#/components/schemas/NameTrump'
              give: '#/components/schemas/Give'
              go_set: '#/components/schemas/GoSet'
              play: '#/components/schemas/Play'
              call_renege: '#/components/schemas/CallRenege'
        here:
          type: number
        elsewhere:
          type: number
        waste:
          type: number
      required:
      - source
      - line
      - hand
      - place
      - trick
      - seat
      - move
      - here
      - elsewhere
      - waste
    TermChanges:
      title: TermChanges
      description: Any fields of a new tournament. What is left out stays as it is.
      type: object
      properties:
        format:
          enum:
          - double_elimination
          - mitchell
          - progressive
          - progressive_partnerships
          - rotation
          - round_robin
          - single_elimination
          - swiss
        rounds:
          description: A knockout plays as many as it needs.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 200
          - type: 'null'
        best_of:
          enum:
          - 1
          - 3
          - 5
          - 7
          - 9
        third_place:
          description: For single_elimination.
          type: boolean
        reset:
          description: 'For double_elimination: the unbeaten finalist must lose twice.'
          type: boolean
        cycles:
          description: 'For round_robin: times round.'
          enum:
          - 1
          - 2
        groups:
          description: For round_robin.
          type: integer
          minimum: 1
          maximum: 512
        advance:
          description: How many go on to the next stage, from all groups together.
          anyOf:
          - type: integer
            minimum: 2
            maximum: 4096
          - type: 'null'
        rank_by:
          anyOf:
          - enum:
            - points
            - wins
          - type: 'null'
        tie_breaks:
          anyOf:
          - type: array
            items:
              enum:
              - head_to_head
              - opponents_strength
              - point_difference
              - points_for
              - wins
            maxItems: 5
          - type: 'null'
        bye:
          description: What a bye or a sit-out scores.
          anyOf:
          - enum:
            - own_average
            - round_average
            - win
          - type: integer
            minimum: 0
            maximum: 100000
          - type: 'null'
        round_seconds:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 31536000
          - type: 'null'
        flights:
          description: 'For the last stage: a championship, and the rest.'
          type: array
          items:
            $ref: '#/components/schemas/Flight'
          maxItems: 8
        name:
          pattern: ^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$
          type: string
          maxLength: 200
          minLength: 1
        date:
          anyOf:
          - description: The club's own day. With none, it is the day on which it
              is started.
            type: string
            format: date
          - type: 'null'
        season:
          description: The season in which it counts.
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
        rules:
          anyOf:
          - enum:
            - auction
            - classic
            - double-deck
            - hayward
            - standard
          - $ref: '#/components/schemas/HouseRules'
        play:
          enum:
          - cards
          - online
        stages:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Stage'
            maxItems: 8
            minItems: 1
          - type: 'null'
        seeding:
          enum:
          - draw
          - manual
          - rating
        tables:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 4096
          - type: 'null'
        check_in:
          description: Only those checked in are drawn.
          type: boolean
        pause_between_rounds:
          type: boolean
        hold_clock:
          description: A timed round is seated, and its clock waits for `resume`.
          type: boolean
        hide_standings:
          description: 'With real cards: only the desk sees the standings until the
            end.'
          type: boolean
        enforcement:
          enum:
          - strict
          - table
        clock:
          $ref: '#/components/schemas/TimeControl'
        rated:
          type: boolean
        pool:
          anyOf:
          - description: A rating pool that a host has added.
            type: string
            maxLength: 40
            minLength: 1
          - type: 'null'
        disputes:
          $ref: '#/components/schemas/DisputeTerms'
        archived:
          type: boolean
      required: []
      additionalProperties: false
    TextRef:
      title: TextRef
      description: 'A text that is kept outside the log: its id, and its salted hash
        in hex.'
      type: object
      properties:
        id:
          type: string
        hash:
          type: string
      required:
      - id
      - hash
    Throwing:
      title: Throwing
      description: 'The share of the points at stake that a player''s cards `wasted`
        against one opponent.


        `wasted_otherwise` is the share against everybody else.'
      type: object
      properties:
        to:
          type: string
        name:
          type: string
        wasted:
          type: number
        wasted_otherwise:
          type: number
      required:
      - to
      - name
      - wasted
      - wasted_otherwise
    Tie:
      title: Tie
      description: These entrants are level for `places` in the next stage, or in
        that `flight` of it.
      type: object
      properties:
        entrants:
          type: array
          items:
            type: string
        places:
          type: integer
        flight:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - entrants
      - places
    TieChoice:
      title: TieChoice
      description: The `entrants` who go on, of those who are level; or `lots`, to
        have them drawn.
      type: object
      properties:
        entrants:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 4096
          default: []
        lots:
          type: boolean
          default: false
      required: []
      additionalProperties: false
    TimeCalled:
      title: TimeCalled
      description: The round's time is up, and the game ends with the next hand to
        be scored.
      type: object
      properties:
        type:
          enum:
          - time_called
        hand:
          type: integer
      required:
      - type
      - hand
    TimeControl:
      title: TimeControl
      description: Each move has its own seconds. Time beyond them comes out of the
        seat's bank for the game.
      type: object
      properties:
        move_seconds:
          type: integer
          minimum: 1
          maximum: 604800
          default: 30
        bank_seconds:
          type: integer
          minimum: 0
          maximum: 604800
          default: 120
      required: []
      additionalProperties: false
    TimedOut:
      title: TimedOut
      description: The seat ran out of time. The move that follows was made for it.
      type: object
      properties:
        type:
          enum:
          - timed_out
        seat:
          enum:
          - E
          - N
          - S
          - W
      required:
      - type
      - seat
    TokenInfo:
      title: TokenInfo
      type: object
      properties:
        id:
          type: string
        created_at:
          type: string
      required:
      - id
      - created_at
    TournamentSummary:
      title: TournamentSummary
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        status:
          enum:
          - finished
          - open
          - running
        director:
          type: string
        date:
          type: string
          format: date
        archived:
          type: boolean
      required:
      - id
      - name
      - status
      - director
      - date
      - archived
    TournamentView:
      title: TournamentView
      description: '`stage` and `round` are those being played, and `rounds` is how
        many that stage has.


        The next stage waits for any `ties` to be broken. `clock_held` is a pause
        in which a round is

        seated and its clock has not started. `counted_rounds` is the round that it
        was ended after.'
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        status:
          enum:
          - finished
          - open
          - running
        director:
          type: string
        date:
          type: string
          format: date
        archived:
          type: boolean
        ending:
          anyOf:
          - enum:
            - completed
            - ended_early
            - too_few_entrants
          - type: 'null'
        in_dispute:
          type: boolean
        counted_rounds:
          anyOf:
          - type: integer
          - type: 'null'
        paused:
          type: boolean
        clock_held:
          type: boolean
        ties:
          type: array
          items:
            $ref: '#/components/schemas/Tie'
        reprint:
          anyOf:
          - $ref: '#/components/schemas/Reprint'
          - type: 'null'
        stage:
          anyOf:
          - type: integer
          - type: 'null'
        round:
          anyOf:
          - type: integer
          - type: 'null'
        rounds:
          anyOf:
          - type: integer
          - type: 'null'
        entrants:
          type: integer
        stages:
          type: array
          items:
            $ref: '#/components/schemas/Stage'
        play:
          enum:
          - cards
          - online
        seeding:
          enum:
          - draw
          - manual
          - rating
        tables:
          anyOf:
          - type: integer
          - type: 'null'
        check_in:
          type: boolean
        pause_between_rounds:
          type: boolean
        hold_clock:
          type: boolean
        repeats:
          anyOf:
          - type: string
          - type: 'null'
        hide_standings:
          type: boolean
        season:
          anyOf:
          - type: string
          - type: 'null'
        standings_hidden:
          type: boolean
        co_directors:
          type: array
          items:
            type: string
        scorers:
          type: array
          items:
            type: string
        enforcement:
          enum:
          - strict
          - table
        clock:
          $ref: '#/components/schemas/TimeControl'
        rated:
          type: boolean
        pool:
          anyOf:
          - type: string
          - type: 'null'
        disputes:
          $ref: '#/components/schemas/DisputeTerms'
        rules:
          $ref: '#/components/schemas/Rules'
      required:
      - id
      - name
      - status
      - director
      - date
      - archived
      - ending
      - in_dispute
      - counted_rounds
      - paused
      - clock_held
      - ties
      - reprint
      - stage
      - round
      - rounds
      - entrants
      - stages
      - play
      - seeding
      - tables
      - check_in
      - pause_between_rounds
      - hold_clock
      - repeats
      - hide_standings
      - season
      - standings_hidden
      - co_directors
      - scorers
      - enforcement
      - clock
      - rated
      - pool
      - disputes
      - rules
    Trick:
      title: Trick
      description: A finished trick, with its cards in the order played.
      type: object
      properties:
        leader:
          enum:
          - E
          - N
          - S
          - W
        cards:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
        winner:
          enum:
          - E
          - N
          - S
          - W
      required:
      - leader
      - cards
      - winner
    TrickWon:
      title: TrickWon
      type: object
      properties:
        type:
          enum:
          - trick_won
        seat:
          enum:
          - E
          - N
          - S
          - W
      required:
      - type
      - seat
    TrumpNamed:
      title: TrumpNamed
      type: object
      properties:
        type:
          enum:
          - trump_named
        seat:
          enum:
          - E
          - N
          - S
          - W
        suit:
          enum:
          - C
          - D
          - H
          - S
      required:
      - type
      - seat
      - suit
    Undo:
      title: Undo
      type: object
      properties:
        round:
          type: integer
          minimum: 1
          maximum: 200
        confirm:
          description: Lets this void results that have been played.
          type: boolean
          default: false
      required:
      - round
      additionalProperties: false
    UnlikelyScore:
      title: UnlikelyScore
      description: The rules allow it, but it looks like a slip. `rows` are the cards
        of that table.
      type: object
      properties:
        round:
          type: integer
        rows:
          type: array
          items:
            type: integer
        scores:
          type: array
          items:
            type: integer
      required:
      - round
      - rows
      - scores
    View:
      title: View
      description: A game as the caller sees it. A spectator has no `seat`, `hand`
        or `legal` moves.
      type: object
      properties:
        game:
          type: string
        seat:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
        phase:
          enum:
          - auction
          - bury
          - over
          - pass
          - play
          - return
          - trump
        turn:
          type: integer
        to_act:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
        hand:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
        legal:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Bid'
            - $ref: '#/components/schemas/Pass'
            - $ref: '#/components/schemas/Bunch'
            - $ref: '#/components/schemas/Misdeal'
            - $ref: '#/components/schemas/NameTrump'
            - $ref: '#/components/schemas/Give'
            - $ref: '#/components/schemas/GoSet'
            - $ref: '#/components/schemas/Play'
            - $ref: '#/components/schemas/CallRenege'
            discriminator:
              propertyName: type
              mapping:
                bid: '#/components/schemas/Bid'
                pass: '#/components/schemas/Pass'
                bunch: '#/components/schemas/Bunch'
                misdeal: '#/components/schemas/Misdeal'
                trump: '#/components/schemas/NameTrump'
                give: '#/components/schemas/Give'
                go_set: '#/components/schemas/GoSet'
                play: '#/components/schemas/Play'
                call_renege: '#/components/schemas/CallRenege'
        bid_range:
          anyOf:
          - $ref: '#/components/schemas/BidRange'
          - type: 'null'
        give_count:
          type: integer
        hand_number:
          type: integer
        dealer:
          enum:
          - E
          - N
          - S
          - W
        bids:
          type: array
          items:
            $ref: '#/components/schemas/Call'
        contract:
          anyOf:
          - $ref: '#/components/schemas/Contract'
          - type: 'null'
        widow:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
        trump:
          anyOf:
          - enum:
            - C
            - D
            - H
            - S
          - type: 'null'
        gave:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
        got:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
        melds:
          type: object
          propertyNames:
            enum:
            - E
            - N
            - S
            - W
          additionalProperties:
            $ref: '#/components/schemas/MeldCount'
        leader:
          anyOf:
          - enum:
            - E
            - N
            - S
            - W
          - type: 'null'
        trick:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
        tricks:
          type: array
          items:
            $ref: '#/components/schemas/Trick'
        last_hand:
          anyOf:
          - $ref: '#/components/schemas/SheetLine'
          - type: 'null'
        scores:
          type: object
          propertyNames:
            enum:
            - E
            - EW
            - N
            - NS
            - S
          additionalProperties:
            type: integer
        winner:
          anyOf:
          - enum:
            - E
            - EW
            - N
            - NS
            - S
          - type: 'null'
        ending:
          anyOf:
          - enum:
            - abandoned
            - better_seed
            - cancelled
            - forfeit
            - hand_limit
            - hands
            - no_show
            - target
            - time
          - type: 'null'
        paused:
          type: boolean
        time_called:
          type: boolean
        deadline:
          anyOf:
          - type: string
          - type: 'null'
        clock:
          anyOf:
          - $ref: '#/components/schemas/ClockView'
          - type: 'null'
        seats:
          type: object
          propertyNames:
            enum:
            - E
            - N
            - S
            - W
          additionalProperties:
            type: string
        enforcement:
          enum:
          - strict
          - table
        rated:
          type: boolean
        pool:
          anyOf:
          - type: string
          - type: 'null'
        must_accept:
          type: array
          items:
            enum:
            - E
            - N
            - S
            - W
        tournament:
          anyOf:
          - type: string
          - type: 'null'
        ladder:
          anyOf:
          - type: string
          - type: 'null'
        rules:
          $ref: '#/components/schemas/Rules'
        alerts:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/SeatShared'
            - $ref: '#/components/schemas/BackupDownloaded'
            discriminator:
              propertyName: type
              mapping:
                seat_shared: '#/components/schemas/SeatShared'
                backup_downloaded: '#/components/schemas/BackupDownloaded'
          default: []
      required:
      - game
      - seat
      - phase
      - turn
      - to_act
      - hand
      - legal
      - bid_range
      - give_count
      - hand_number
      - dealer
      - bids
      - contract
      - widow
      - trump
      - gave
      - got
      - melds
      - leader
      - trick
      - tricks
      - last_hand
      - scores
      - winner
      - ending
      - paused
      - time_called
      - deadline
      - clock
      - seats
      - enforcement
      - rated
      - pool
      - must_accept
      - tournament
      - ladder
      - rules
    Volunteer:
      title: Volunteer
      description: '`link` signs a browser in once, for this tournament alone, and
        lasts a week.


        It is null in an online tournament, if the caller may not make its sign-in
        cards.'
      type: object
      properties:
        player:
          type: string
        role:
          enum:
          - co_director
          - scorer
        link:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - player
      - role
      - link
    WentSet:
      title: WentSet
      type: object
      properties:
        type:
          enum:
          - went_set
        seat:
          enum:
          - E
          - N
          - S
          - W
      required:
      - type
      - seat
    WidowTaken:
      title: WidowTaken
      type: object
      properties:
        type:
          enum:
          - widow_taken
        seat:
          enum:
          - E
          - N
          - S
          - W
        cards:
          type: array
          items:
            enum:
            - 9C
            - 9D
            - 9H
            - 9S
            - AC
            - AD
            - AH
            - AS
            - JC
            - JD
            - JH
            - JS
            - KC
            - KD
            - KH
            - KS
            - QC
            - QD
            - QH
            - QS
            - TC
            - TD
            - TH
            - TS
      required:
      - type
      - seat
      - cards
    WrittenHand:
      title: WrittenHand
      description: 'Sides are indexes, and figures are in their order. With no `tricks`
        the bidders went set.


        `saved` says who took what the rules ask to save meld, when the trick points
        cannot tell.

        `reneged` is for rules under which a renege sets the offenders.'
      type: object
      properties:
        bidder:
          type: integer
          minimum: 0
          maximum: 2
        bid:
          type: integer
          minimum: 1
          maximum: 100000
        meld:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          maxItems: 3
          minItems: 2
        tricks:
          anyOf:
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 100000
            maxItems: 3
            minItems: 2
          - type: 'null'
          default: null
        saved:
          anyOf:
          - type: array
            items:
              type: boolean
            maxItems: 3
            minItems: 2
          - type: 'null'
          default: null
        reneged:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 2
          - type: 'null'
          default: null
      required:
      - bidder
      - bid
      - meld
      additionalProperties: false
    meldhall_api.routes.ladders.EntryRequest:
      title: EntryRequest
      type: object
      properties:
        games_at_once:
          type: integer
          minimum: 1
          maximum: 64
          default: 4
      required: []
      additionalProperties: false
    meldhall_engine.records.record.Question:
      title: Question
      description: 'Something that a record leaves open. `write` is the line that
        would settle it, if known.


        With a question about the `rules` or a `line`, nothing is judged. A trick
        whose `leader` is

        open is left out, and so is whatever hangs on the `order` of the tricks.'
      type: object
      properties:
        about:
          enum:
          - leader
          - line
          - order
          - rules
        line:
          type: integer
        write:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        text:
          type: string
      required:
      - about
      - line
      - text
    meldhall_service.spreadsheets.reading.Question:
      title: Question
      type: object
      properties:
        topic:
          enum:
          - columns
          - dates
          - header
          - name
          - rows
          - sheet
        detail:
          type: string
        rows:
          type: array
          items:
            type: integer
        answers:
          type: array
          items:
            $ref: '#/components/schemas/Answer'
      required:
      - topic
      - detail
      - rows
      - answers
    meldhall_service.tournaments.self_entry.EntryRequest:
      title: EntryRequest
      description: Names as they were typed. Those in `new` are no member's.
      type: object
      properties:
        id:
          type: string
        names:
          type: array
          items:
            type: string
        team:
          anyOf:
          - type: string
          - type: 'null'
        new:
          type: array
          items:
            type: string
      required:
      - id
      - names
      - team
      - new
