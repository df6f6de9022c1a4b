@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.Words
@import dev.sepia.core.access.Member
@import dev.sepia.core.access.PrincipalId
@import dev.sepia.core.binding.Explanation
@import dev.sepia.core.declaration.Profile
@import dev.sepia.core.interfaces.Interface
@import java.util.List
@param Frame frame
@param Interface target
@param PrincipalId who
@param List<Member> members
@param Explanation explanation = null
!{var member = members.stream().filter(each -> each.subject().equals(who)).findFirst();}
!{String name = who.equals(frame.seat().caller().principalId()) ? "You" : member.map(Member::name).orElse(who.value());}
@template.console.page(frame = frame, section = Section.TOOLS, title = "Access to " + target.name(),
    trail = @`<a href="${frame.url("/why")}">Why can't I see this?</a>`,
    actions = @`<a class="button plain" href="${frame.url("/interfaces/" + target.id())}">Its bindings</a>`, content = @`
  <form class="filters">
    <input type="hidden" name="interface" value="${target.id().value()}">
    <label>Person
      <select name="principal">
        @if(member.isEmpty())<option>${who.value()}</option>@endif
        @for(Member each : members)
          <option value="${each.subject().value()}" selected="${each.subject().equals(who)}">@template.console.interfaces.person(each)</option>
        @endfor
      </select>
    </label>
    <label>Permission <input name="permission" value="${explanation == null ? frame.typed("permission") : explanation.permission()}"></label>
    <button class="plain">Check</button>
  </form>
  @if(explanation != null)
    <div class="notice ${explanation.allowed() ? "good" : "bad"}">
      <p>
        <strong>${name} ${explanation.allowed() ? "may" : "may not"} use ${target.name()}.</strong>
        @if(explanation.firstFailure() != null)
          ${explanation.firstFailure().detail()}
        @elseif(target.spec().type().equals(Profile.MCP_SERVER.type()))
          If a tool is still missing, <a href="${frame.url("/tools")}">the catalog</a> says whether it awaits review or its server is down.
        @endif
      </p>
    </div>
    <table class="checks">
      <thead><tr><th>Check</th><th>Result</th><th>Detail</th></tr></thead>
      <tbody>
        @for(var check : explanation.checks())
          <tr>
            <td>${Words.label(check.name())}</td>
            <td><span class="badge ${check.ok() ? "good" : "bad"}">${check.ok() ? "Passes" : "Fails"}</span></td>
            <td>${check.detail()}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
`)
