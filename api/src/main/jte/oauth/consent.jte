@import dev.sepia.core.access.Workspace
@import dev.sepia.core.oauth.Client
@import dev.sepia.core.oauth.Grant
@import java.util.List
@param Client client
@param Grant grant
@param String state
@param String person
@param List<String> meanings
@param List<Workspace> workspaces
@param String destination
@template.layout(title = "Connect " + client.name() + "?", content = @`
  @if(client.kind() == Client.Kind.COMMAND)
    <p class="notice">Go on only if you have just run <code>sepia login</code> on this machine.</p>
  @elseif(client.id().isUrl())
    <p class="notice">This app describes itself at <code>${client.id().value()}</code>. Go on only if you have just started to connect it.</p>
  @elseif(!client.vouchedFor())
    <p class="notice">This app chose its own name, and nobody has checked it. Go on only if you have just started to connect it.</p>
  @endif
  <p>You are signed in as <strong>${person}</strong>. The app will be able to:</p>
  <ul>
    @for(String meaning : meanings)
      <li>${meaning}</li>
    @endfor
  </ul>
  <%-- The state is known only to this page and works only for this person, so it is the CSRF token too. --%>
  <form method="post" action="/oauth/authorize">
    <input type="hidden" name="client_id" value="${client.id().value()}">
    <input type="hidden" name="state" value="${state}">
    @for(String scope : grant.scopes())
      <input type="hidden" name="scope" value="${scope}">
    @endfor
    @if(grant.lacksWorkspace())
      <label>In the Workspace
        <select name="workspace_id">
          @for(Workspace workspace : workspaces)
            <option value="${workspace.id().value()}">${workspace.displayName()}${workspace.displayName().equals(workspace.handle()) ? "" : " (" + workspace.handle() + ")"}</option>
          @endfor
        </select>
      </label>
    @elseif(grant.workspaceId() != null)
      <p>Only in the Workspace <strong>${workspaces.getFirst().displayName()}</strong>.</p>
    @endif
    <p>Your answer goes to <code>${destination}</code>.</p>
    <button>Allow</button>
  </form>
  <form method="post" action="/oauth/authorize">
    <input type="hidden" name="client_id" value="${client.id().value()}">
    <input type="hidden" name="state" value="${state}">
    <button class="plain">Deny</button>
  </form>
`)
