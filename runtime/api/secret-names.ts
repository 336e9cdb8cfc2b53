/** The names of variables that hold a secret, whatever type they were declared with. */
export const SECRET_NAME =
  /(PASSWORD|PASSWD|PASSPHRASE|SECRET|(^|_)(PASS|PWD|TOKEN)|(API|SECRET|ACCESS|PRIVATE)_?KEY)$/i;
