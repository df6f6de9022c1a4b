@param dev.sepia.gateway.connection.Connection connection
@if(connection.headerName() != null)
  <span class="badge">Stored key</span>
@elseif(connection.oauth() == null)
  <span class="badge">None</span>
@elseif(connection.signIn() == null)
  <span class="badge warn">Not signed in</span>
@elseif(connection.signIn().missingScopes().isEmpty())
  <span class="badge good">Signed in</span>
@else
  <span class="badge warn">Needs more access</span>
@endif
