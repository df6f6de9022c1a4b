@import dev.sepia.api.console.Seat
@import dev.sepia.core.access.Caller
@import dev.sepia.core.access.Workspace
@import dev.sepia.core.oauth.Consents.Summary
@import dev.sepia.core.storage.Page
@import java.util.List
@import org.springframework.security.web.csrf.CsrfToken
@param CsrfToken csrf
@param Caller caller
@param String name
@param String email
@param boolean hasPassword
@param List<Workspace> workspaces
@param Page<Summary> grants
@param String problem = null
@template.layout(title = name, problem = problem, content = @`
  <p class="quiet">${email}<br><code>${caller.principalId().value()}</code></p>
  @template.form(csrf = csrf, action = "/sign-out", content = @`
    <button class="plain">Sign out</button>
  `)

  <h2>Workspaces</h2>
  <ul class="rows">
    @for(Workspace workspace : workspaces)
      <li><a href="${Seat.home(workspace)}">${workspace.displayName()}</a> <span class="badge">as ${caller.roles().get(workspace.id()).wireName()}</span></li>
    @else
      <li class="quiet">None yet. Ask an admin to add you to one.</li>
    @endfor
  </ul>

  <h2>Connected apps</h2>
  <ul class="rows">
    @for(Summary grant : grants.items())
      <li>
        <span>${grant.clientName()}<br><small>${String.join(" ", grant.scopes())}</small></span>
        @template.form(csrf = csrf, action = "/account/grants/" + grant.id() + "/revoke", content = @`
          <button class="plain small">Disconnect</button>
        `)
      </li>
    @else
      <li class="quiet">None. An agent or app appears here once you have allowed it.</li>
    @endfor
  </ul>
  @if(grants.nextCursor() != null)
    <p><a href="/account?cursor=${grants.nextCursor()}">More apps</a></p>
  @endif

  @if(hasPassword)
    <h2>Password</h2>
    @template.form(csrf = csrf, action = "/account/password", content = @`
      <label>Current password <input type="password" name="current" autocomplete="current-password" required></label>
      @template.account.newPassword()
      <button>Change password</button>
    `)
  @endif
`)
