@param dev.sepia.api.console.Frame frame
@param String url = ""
@param String headerName = null
@param String automatic
<label>URL <input name="url" type="url" required value="${frame.typed("url", url)}" placeholder="https://mcp.example.test/mcp"></label>
<label>Authentication
  <select name="authentication">
    @for(String[] option : new String[][] {{"", automatic}, {"NONE", "None"}, {"HEADER", "A stored key"}, {"OAUTH", "OAuth, for each person"}})
      <option value="${option[0]}" selected="${option[0].equals(frame.typed("authentication"))}">${option[1]}</option>
    @endfor
  </select>
</label>
<details open="${frame.problem() != null}">
  <summary>A key for everybody</summary>
  <label>Header's name <input name="headerName" value="${frame.typed("headerName", headerName == null ? "" : headerName)}" placeholder="Authorization"></label>
  <label>Header's value <input name="headerValue" type="password" autocomplete="new-password"><small>With "Bearer " in front, if the server wants that. It cannot be read back.</small></label>
</details>
<details open="${frame.problem() != null}">
  <summary>An OAuth client</summary>
  <label>Client id <input name="clientId" value="${frame.typed("clientId")}" autocomplete="off"><small>Needed only where Sepia cannot register itself.</small></label>
  <label>Client secret <input name="clientSecret" type="password" autocomplete="new-password"></label>
  <label><input name="register" type="checkbox" checked="${!frame.typed("register").isEmpty()}">Register a new client instead</label>
</details>
