import { Database } from '@keely/database';
import { Caller, Needs, Only, Open } from '@keely/runtime';
import { Body, Controller, Delete, Get, HttpCode, Ip, Patch, Post } from '@nestjs/common';
import { issue } from '../credentials/issue.js';
import {
  Account,
  AccountChange,
  FirstKey,
  Invitation,
  Me,
  NewAccount,
  PasswordChange,
  PasswordProof,
} from './account.dto.js';
import { Accounts } from './accounts.js';
import { SignUp } from './sign-up.js';

@Controller('v1')
export class AccountsController {
  constructor(
    private readonly database: Database,
    private readonly accounts: Accounts,
    private readonly signUp: SignUp,
  ) {}

  /**
   * Make an account, and get its first personal key.
   * @throws {403} `invitation_needed`: this server takes new accounts only by invitation.
   * @throws {409} `email_taken`: that address has an account already.
   */
  @Post('account')
  @Open()
  create(@Body() account: NewAccount, @Ip() ip: string): Promise<FirstKey> {
    return this.signUp.create(account, ip, async (tx, person_id) => ({
      key: (await issue(tx, { kind: 'personal_key', person_id, name: 'First key' })).token,
    }));
  }

  /** Read your settings and profile. */
  @Get('account')
  @Only('person')
  read(@Caller() caller: Caller): Promise<Account> {
    return this.accounts.read(caller);
  }

  /** Change your settings or profile. Fields that are left out stay as they are. */
  @Patch('account')
  @Only('person')
  change(@Caller() caller: Caller, @Body() change: AccountChange): Promise<Account> {
    return this.accounts.change(caller, change);
  }

  /**
   * Delete your account, your data and the apps that you own.
   * @throws {403} `wrong_password`: that is not the current password.
   */
  @Delete('account')
  @Only('person')
  @HttpCode(202)
  delete(@Caller() caller: Caller, @Body() { password }: PasswordProof): Promise<void> {
    return this.accounts.delete(caller, password);
  }

  /**
   * Change your password, and sign out every other browser.
   * @throws {403} `wrong_password`: that is not the current password.
   */
  @Post('account/password')
  @Only('person')
  @HttpCode(204)
  changePassword(@Caller() caller: Caller, @Body() change: PasswordChange): Promise<void> {
    return this.accounts.changePassword(caller, change);
  }

  /** Invite someone to make an account. Only the first account can. */
  @Post('invitations')
  @Only('person')
  invite(@Caller() caller: Caller): Promise<Invitation> {
    return this.signUp.invite(caller);
  }

  /** Learn who the token is for, and what it may read now. */
  @Get('me')
  @Needs()
  async me(@Caller() caller: Caller): Promise<Me> {
    const { subject, personId, scopes } = await this.database.identify(caller);
    return { id: subject ?? personId!, scopes };
  }
}
