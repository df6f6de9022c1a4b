@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.settings.RuleRow
@import dev.sepia.core.access.Action
@import dev.sepia.core.policy.Rule
@import java.util.List
@param Frame frame
@param List<RuleRow> rules
@param boolean limited
@param String providers
@param boolean secondApprover
@template.console.settings.frame(frame = frame, current = "Plan policy", lead = "Every plan waits for an admin, unless a rule denies it or approves a harmless one.", content = @`
  @template.form(csrf = frame.csrf(), action = frame.url("/settings/plan-policy"), content = @`
    <fieldset disabled="${!frame.may(Action.OWN)}">
      <section class="card">
        <label><input type="checkbox" name="secondApprover" checked="${secondApprover}">Two different admins must approve each plan</label>
        <label><input type="checkbox" name="limited" checked="${limited}">Allow only these providers</label>
        <textarea name="providers" rows="3" aria-label="Providers, one per line" placeholder="One per line, such as hashicorp/aws" spellcheck="false">${providers}</textarea>
      </section>
      <p class="quiet">A condition is written in CEL, over <code>capsule</code>, <code>plan</code> and <code>resources</code>. Every rule that holds counts.</p>
      @template.console.settings.rules(frame, rules, Rule.Result.values(), "resources.exists(r, 'delete' in r.actions)", false)
    </fieldset>
    @template.console.settings.save(frame)
  `)
`)
