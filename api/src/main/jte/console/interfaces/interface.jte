@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Literal
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.Words
@import dev.sepia.core.access.Action
@import dev.sepia.core.access.Member
@import dev.sepia.core.access.Role
@import dev.sepia.core.binding.Binding
@import dev.sepia.core.binding.BindingStatus
@import dev.sepia.core.binding.Delivery
@import dev.sepia.core.binding.Subject
@import dev.sepia.core.declaration.Profile
@import dev.sepia.core.interfaces.Condition
@import dev.sepia.core.interfaces.Interface
@import dev.sepia.core.interfaces.Phase
@import dev.sepia.core.storage.Page
@import java.util.List
@import java.util.Locale
@param Frame frame
@param Interface target
@param String owner
@param MemberNames names
@param Page<Binding> bindings
@param List<Member> members
!{String path = "/interfaces/" + target.id();}
@template.console.page(frame = frame, section = Section.TOOLS, title = target.name(), trail = @`<a href="${frame.url("/interfaces")}">Interfaces</a>`, actions = @`
  <a class="button plain" href="${frame.url("/why?interface=" + target.id())}">Check access</a>
  <a class="button plain" href="${frame.url("/audit?target=" + target.id())}">Activity</a>
`, content = @`
  @if(target.status().phase() != Phase.RESOLVED)
    <p class="notice">${target.status().problem()}</p>
  @endif
  <section class="card">
    <dl class="facts">
      <dt>Status</dt><dd>@template.ui.standing(target.status().phase().name().toLowerCase(Locale.ROOT)) <small>Revision ${target.revision()}</small></dd>
      <dt>Type</dt><dd>${target.spec().type()} <small>${target.spec().version()}</small></dd>
      <dt>Owner</dt>
      <dd>@if(target.owner().capsule().isPresent())<a href="${frame.url("/capsules/" + target.owner().id())}">${owner}</a>@else${owner}@endif</dd>
      <dt>Visibility</dt><dd>${Words.label(target.spec().access().visibility())}</dd>
      @if(target.spec().access().policyRef() != null)
        <dt>Policy</dt><dd><a href="${frame.url("/settings/interface-policies")}">${target.spec().access().policyRef()}</a></dd>
      @endif
      @if(target.status().resolvedInputs() != null)
        @for(var input : target.status().resolvedInputs().entrySet())
          <dt><code>${input.getKey()}</code></dt><dd><code>${Literal.value(input.getValue())}</code></dd>
        @endfor
      @endif
    </dl>
  </section>
  <h2>Who may use it</h2>
  @if(bindings.items().isEmpty())
    @template.ui.empty(title = "Nobody", content = @`<p>Using an Interface takes a binding, even for an owner.</p>`)
  @else
    <table>
      <thead><tr><th>Who</th><th>Permissions</th><th>Status</th><th><span class="unseen">Actions</span></th></tr></thead>
      <tbody>
        @for(Binding binding : bindings.items())
          !{Subject subject = binding.terms().subjectRef();}
          !{String who = names.of(subject);}
          <tr>
            <td>${who}<small>${Words.label(subject.kind().name().toLowerCase(Locale.ROOT))}</small></td>
            <td><code>${String.join(", ", binding.terms().permissions())}</code><small>Delivery: ${binding.terms().delivery().type()}</small></td>
            <td>
              @template.ui.standing(binding.status().phase().name().toLowerCase(Locale.ROOT))
              @if(binding.status().phase() != BindingStatus.Phase.READY)
                <small>${binding.status().conditions().find(Condition.READY).map(Condition::message).orElse("")}</small>
              @endif
            </td>
            <td>
              @if(frame.may(Action.ADMINISTER) && !binding.isRevoked())
                <div class="actions">
                  @template.ui.button(frame = frame, path = path + "/bindings/" + binding.id() + "/revoke", label = "Revoke", kind = "danger small", confirm = "Revoke this binding? " + who + " will lose it at once.")
                </div>
              @endif
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.ui.pager(frame, bindings)
  @if(frame.may(Action.ADMINISTER) && !target.isRetired())
    <section class="card">
      <h2>Grant access</h2>
      @template.form(csrf = frame.csrf(), action = frame.url(path), content = @`
        <div class="filters">
          <label>Grant to
            <select name="subject" required>
              <option value="">Choose…</option>
              <optgroup label="Roles">
                @for(Role role : Role.values())
                  <option value="ROLE:${role.wireName()}" selected="${frame.typed("subject").equals("ROLE:" + role.wireName())}">${names.of(new Subject(Subject.Kind.ROLE, role.wireName()))}</option>
                @endfor
              </optgroup>
              <optgroup label="Members">
                @for(Member member : members)
                  <option value="PRINCIPAL:${member.subject().value()}" selected="${frame.typed("subject").equals("PRINCIPAL:" + member.subject())}">@template.console.interfaces.person(member)</option>
                @endfor
              </optgroup>
            </select>
          </label>
          <label>Permissions
            <input name="permissions" required value="${frame.typed("permissions", Profile.ofType(target.spec().type()).map(Profile::permission).orElse(""))}">
          </label>
          !{String delivery = frame.typed("delivery", Delivery.usualFor(target.spec()));}
          <label>Delivery
            <select name="delivery">
              <option value="${Delivery.NONE}">none: no token</option>
              <option value="${Delivery.OAUTH2}" selected="${delivery.equals(Delivery.OAUTH2)}">oauth2: a token</option>
            </select>
          </label>
          <button>Grant</button>
        </div>
      `)
    </section>
  @endif
`)
