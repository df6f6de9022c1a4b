@import dev.sepia.core.access.Role
@param String chosen
<label>Who may use it
  <select name="role">
    @for(Role role : Role.values())
      <option value="${role.name()}" selected="${role.name().equals(chosen)}">${role == Role.OWNER ? "Owners" : "From " + role.wireName() + " up"}</option>
    @endfor
  </select>
</label>
