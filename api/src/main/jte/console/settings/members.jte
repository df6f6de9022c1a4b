@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Words
@import dev.sepia.core.access.Action
@import dev.sepia.core.access.Member
@import dev.sepia.core.storage.Page
@param Frame frame
@param Page<Member> page
@template.console.settings.frame(frame = frame, current = "Members",
    lead = "Viewers read, members plan, admins approve and grant, and owners set policy.", actions = @`
  @if(frame.may(Action.MANAGE_MEMBERS))<a class="button" href="${frame.url("/settings/invitations")}">Invite someone</a>@endif
`, content = @`
  <table class="members">
    <thead><tr><th>Member</th><th>Role</th><th><span class="unseen">Actions</span></th></tr></thead>
    <tbody>
      @for(Member member : page.items())
        !{String path = "/settings/members/" + member.subject();}
        !{boolean self = member.subject().equals(frame.seat().caller().principalId());}
        !{boolean manageable = frame.may(Action.managing(member.role()));}
        <tr>
          <td>${member.name()} @if(self)<span class="badge">You</span>@endif<small>${member.email() == null ? member.subject().value() : member.email()}</small></td>
          <td>
            @if(manageable)
              @template.form(csrf = frame.csrf(), action = frame.url(path), content = @`
                <select name="role" aria-label="Role of ${member.name()}">@template.console.settings.roles(frame, member.role().name())</select>
                <button class="plain small">Change</button>
              `)
            @else
              ${Words.label(member.role())}
            @endif
          </td>
          <td>
            @if(manageable && !self)
              <div class="actions">
                @template.ui.button(frame = frame, path = path + "/remove", label = "Remove", kind = "danger small", confirm = "Remove " + member.name() + "? They lose all access at once.")
              </div>
            @endif
          </td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.ui.pager(frame, page)
`)
