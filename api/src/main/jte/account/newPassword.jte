<label>New password
  <input type="password" name="password" autocomplete="new-password" minlength="12" required>
  <span class="quiet">At least 12 characters.</span>
</label>
