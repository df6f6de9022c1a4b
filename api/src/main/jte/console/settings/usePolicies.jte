@import dev.sepia.api.console.Frame
@import dev.sepia.core.access.Action
@import dev.sepia.core.storage.Page
@import dev.sepia.core.usepolicy.UsePolicy
@param Frame frame
@param Page<UsePolicy> page
!{var edited = page.items().stream().filter(policy -> policy.id().value().equals(frame.typed("edit"))).findFirst();}
@template.console.settings.frame(frame = frame, current = "Interface policies", lead = "A condition that each use must meet, for the Interfaces whose policyRef names it.", content = @`
  @if(page.items().isEmpty())
    @template.ui.empty(title = "No Interface policies", content = @`<p>Without one, a binding alone decides who may use an Interface.</p>`)
  @else
    <table>
      <thead><tr><th>Policy</th><th>Admits when</th><th><span class="unseen">Actions</span></th></tr></thead>
      <tbody>
        @for(UsePolicy policy : page.items())
          <tr>
            <td>${policy.name()}<small>${policy.message()}</small></td>
            <td><code>${policy.expression()}</code></td>
            <td>
              @if(frame.may(Action.ADMINISTER))
                <div class="actions unbroken">
                  <form action="#editor">
                    @if(!frame.typed("cursor").isEmpty())<input type="hidden" name="cursor" value="${frame.typed("cursor")}">@endif
                    <button class="plain small" name="edit" value="${policy.id().value()}">Edit</button>
                  </form>
                  @template.form(csrf = frame.csrf(), action = frame.url("/settings/interface-policies/delete"), content = @`
                    <button class="danger small" name="name" value="${policy.name()}" data-confirm="Delete ${policy.name()}? Interfaces that name it will admit nobody.">Delete</button>
                  `)
                </div>
              @endif
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.ui.pager(frame, page)
  @if(frame.may(Action.ADMINISTER))
    <section class="card narrow" id="editor">
      <h2>Add or replace a policy</h2>
      @template.form(csrf = frame.csrf(), action = frame.url("/settings/interface-policies"), content = @`
        <label>Name <input name="name" required value="${frame.typed("name", edited.map(UsePolicy::name).orElse(""))}" autocomplete="off"></label>
        <label>Admits when
          <textarea class="growing" name="expression" required rows="2" placeholder="principal.role == 'admin'" spellcheck="false">${frame.typed("expression", edited.map(UsePolicy::expression).orElse(""))}</textarea>
          <small>In CEL, over <code>principal</code>, <code>interface</code>, <code>permission</code> and <code>now</code>.</small>
        </label>
        <label>Message for those refused <span class="note">(optional)</span>
          <input name="message" value="${frame.typed("message", edited.map(UsePolicy::message).orElse(""))}" autocomplete="off">
        </label>
        <button>Save the policy</button>
      `)
    </section>
  @endif
`)
