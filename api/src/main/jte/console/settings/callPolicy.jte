@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.settings.RuleRow
@import dev.sepia.core.access.Action
@import dev.sepia.gateway.policy.CallRule
@import java.util.List
@param Frame frame
@param List<RuleRow> rules
@param String perMinute
@template.console.settings.frame(frame = frame, current = "Call policy", lead = "Where no rule holds, a destructive tool needs confirmation and any other is allowed.", content = @`
  @template.form(csrf = frame.csrf(), action = frame.url("/settings/call-policy"), content = @`
    <fieldset disabled="${!frame.may(Action.OWN)}">
      <section class="card">
        <label>Calls a minute, for each person
          <input class="short" name="perMinute" type="number" min="1" max="1000000000" value="${perMinute}">
          <small>The installation's own limit applies if it is lower, or if this is empty.</small>
        </label>
      </section>
      <p class="quiet">
        A condition is written in CEL, over <code>caller</code>, <code>server</code>, <code>tool</code> and <code>arguments</code>.
        The first rule that holds decides.
      </p>
      @template.console.settings.rules(frame, rules, CallRule.Effect.values(), "caller.role == 'viewer' && tool.destructive", true)
    </fieldset>
    @template.console.settings.save(frame)
  `)
`)
